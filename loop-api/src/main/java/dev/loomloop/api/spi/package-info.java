/** The contract between the engine and the modules that build on it. Applications have no need of it. */
package dev.loomloop.api.spi;
