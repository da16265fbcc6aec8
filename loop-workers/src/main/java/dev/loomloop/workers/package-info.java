/** Loops on threads of their own, and the cloned messages that pass between them. */
package dev.loomloop.workers;
