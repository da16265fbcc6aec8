/** Coordination between the bodies of one loop: a mutex, a semaphore and single flight. */
package dev.loomloop.api.sync;
