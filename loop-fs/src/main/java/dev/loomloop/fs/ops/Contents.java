package dev.loomloop.fs.ops;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads, writes and resizes whole files. Like all of this package it blocks, and is for the pool. */
public final class Contents {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

    private Contents() {}

    public static byte[] read(Path path, AbortSignal signal) {
        Syscall read = new Syscall("read", path);
        try (FileChannel channel = OpenFlags.FOR_READ.open(path)) {
            return readRest(channel, read, signal);
        } catch (IOException error) {
            throw read.failure(error);
        }
    }

    public static String readString(Path path, Charset charset, AbortSignal signal) {
        byte[] bytes = read(path, signal);
        try {
            return new String(bytes, charset);
        } catch (OutOfMemoryError error) {
            throw new Syscall("read", path).failure(Code.ERR_FS_FILE_TOO_LARGE, error);
        }
    }

    /** Reads from the cursor to the end. The size is only a hint: FIFOs and the files of /proc report none. */
    static byte[] readRest(FileChannel channel, Syscall read, AbortSignal signal) throws IOException {
        ByteBuffer buffer = Transfers.buffer();
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                return Transfers.toArray(buffer.flip());
            }
            signal.throwIfAborted();
        }
        long size = channel.size();
        byte[] bytes =
                resize(new byte[0], buffer.limit() + (size == 0 ? 0 : Math.max(size - channel.position(), 0)), read);
        int length = 0;
        do {
            signal.throwIfAborted();
            long needed = (long) length + buffer.flip().remaining();
            if (needed > bytes.length) {
                bytes = resize(bytes, Math.max(needed, Math.min(2L * length, MAX_ARRAY)), read);
            }
            buffer.get(bytes, length, buffer.remaining());
            length = (int) needed;
        } while (channel.read(buffer.clear()) >= 0);
        return length == bytes.length ? bytes : resize(bytes, length, read);
    }

    private static byte[] resize(byte[] bytes, long length, Syscall read) {
        if (length > Math.min(MAX_ARRAY, Runtime.getRuntime().maxMemory())) {
            throw read.failure(Code.ERR_FS_FILE_TOO_LARGE);
        }
        try {
            return Arrays.copyOf(bytes, (int) length);
        } catch (OutOfMemoryError error) {
            throw read.failure(Code.ERR_FS_FILE_TOO_LARGE, error);
        }
    }

    public static void write(Path path, OpenFlags flags, byte[] data, AbortSignal signal) {
        // Emptying a file makes ext4 flush it on close, at ten times the cost, and shows readers an empty file.
        // Neither is needed if one write covers all the old content.
        boolean inPlace = flags.equals(OpenFlags.FOR_WRITE) && data.length > 0 && data.length <= Transfers.CHUNK;
        try (FileChannel channel = (inPlace ? OpenFlags.FOR_OVERWRITE : flags).open(path)) {
            if (inPlace && channel.size() > data.length && !isDevice(path)) {
                channel.truncate(0);
            }
            Transfers.write(channel, Transfers.CURSOR, ByteBuffer.wrap(data), signal);
        } catch (IOException error) {
            throw new Syscall("write", path).failure(error);
        }
    }

    private static boolean isDevice(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    public static void truncate(Path path, long length) {
        new Syscall("ftruncate", path).run(() -> {
            try (FileChannel channel = OpenFlags.FOR_UPDATE.open(path)) {
                setLength(channel, length);
            }
        });
    }

    /** As ftruncate, which unlike the JDK's also extends the file, and leaves the cursor alone. */
    static void setLength(FileChannel channel, long length) throws IOException {
        if (length > channel.size()) {
            channel.write(ByteBuffer.allocate(1), length - 1);
        } else {
            long cursor = channel.position();
            channel.truncate(Math.max(length, 0)).position(cursor);
        }
    }
}
