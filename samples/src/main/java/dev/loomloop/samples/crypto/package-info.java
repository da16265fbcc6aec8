/** CPU-bound cryptography and a child process, beside a loop that stays free. */
@NullMarked
package dev.loomloop.samples.crypto;

import org.jspecify.annotations.NullMarked;
