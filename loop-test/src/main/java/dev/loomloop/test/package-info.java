/** Tests that run on a loop: {@link dev.loomloop.test.OnLoop} and {@link dev.loomloop.test.Explore}. */
package dev.loomloop.test;
