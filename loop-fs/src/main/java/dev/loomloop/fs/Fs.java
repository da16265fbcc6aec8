package dev.loomloop.fs;

import static dev.loomloop.fs.job.Job.NO_SIGNAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.job.Lease;
import dev.loomloop.fs.ops.Contents;
import dev.loomloop.fs.ops.Directories;
import dev.loomloop.fs.ops.FileCopy;
import dev.loomloop.fs.ops.Glob;
import dev.loomloop.fs.ops.Listing;
import dev.loomloop.fs.ops.Metadata;
import dev.loomloop.fs.ops.Names;
import dev.loomloop.fs.ops.OpenFlags;
import dev.loomloop.fs.ops.Permissions;
import dev.loomloop.fs.ops.Removal;
import dev.loomloop.fs.ops.Replacement;
import dev.loomloop.fs.ops.TreeCopy;
import dev.loomloop.fs.ops.TreeWalk;
import dev.loomloop.fs.stream.ChannelSource;
import dev.loomloop.fs.stream.DirectorySource;
import dev.loomloop.fs.stream.LineDecoder;
import dev.loomloop.fs.stream.LogSource;
import dev.loomloop.fs.stream.PooledStream;
import dev.loomloop.fs.stream.WalkSource;
import dev.loomloop.fs.watch.Changes;
import java.nio.charset.Charset;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Node's file operations, for the current loop. Every method throws {@link IllegalStateException} off a loop.
 *
 * <p>The work runs on a pool that all loops share, and each promise settles in poll; a failure is an
 * {@link FsException}. Bytes to write are copied before the call returns. An operation runs after the changes to the
 * same path that its loop issued earlier, awaited or not.
 *
 * <p>A signal rejects the promise with an {@link dev.loomloop.api.AbortException}: at once if the operation only reads
 * or has not begun, and otherwise when it has stopped. One that finishes regardless is fulfilled.
 */
public final class Fs {
    private Fs() {}

    // Whole files

    /** All the bytes, also of a FIFO or a file of /proc. Fails with {@code ERR_FS_FILE_TOO_LARGE} past 2 GiB. */
    public static Promise<byte[]> readFile(Path path) {
        return readFile(path, NO_SIGNAL);
    }

    /** {@link #readFile(Path)} with a signal. */
    public static Promise<byte[]> readFile(Path path, AbortSignal signal) {
        return Job.of("fs.readFile", signal, () -> Contents.read(path, signal))
                .looksAt(path)
                .start();
    }

    /** The text, as UTF-8. Malformed bytes become U+FFFD, and a BOM is kept. */
    public static Promise<String> readString(Path path) {
        return readString(path, NO_SIGNAL);
    }

    /** {@link #readString(Path)} with a signal. */
    public static Promise<String> readString(Path path, AbortSignal signal) {
        return readString(path, UTF_8, signal);
    }

    /** The text, in the given charset. */
    public static Promise<String> readString(Path path, Charset charset) {
        return readString(path, charset, NO_SIGNAL);
    }

    /** {@link #readString(Path, Charset)} with a signal. */
    public static Promise<String> readString(Path path, Charset charset, AbortSignal signal) {
        requireNonNull(charset, "charset");
        return Job.of("fs.readString", signal, () -> Contents.readString(path, charset, signal))
                .looksAt(path)
                .start();
    }

    /** Makes or empties the file, and writes the bytes. To survive a crash, use {@link #replaceFile}. */
    public static Promise<@Nullable Void> writeFile(Path path, byte[] data) {
        return writeFile(path, data, NO_SIGNAL);
    }

    /** {@link #writeFile(Path, byte[])} with a signal. */
    public static Promise<@Nullable Void> writeFile(Path path, byte[] data, AbortSignal signal) {
        return write(path, OpenFlags.FOR_WRITE, copyOf(data), signal);
    }

    /** {@link #writeFile(Path, byte[])} for text, as UTF-8. */
    public static Promise<@Nullable Void> writeString(Path path, String text) {
        return writeString(path, text, UTF_8);
    }

    /** {@link #writeFile(Path, byte[])} for text. */
    public static Promise<@Nullable Void> writeString(Path path, String text, Charset charset) {
        return writeString(path, text, charset, NO_SIGNAL);
    }

    /** {@link #writeString(Path, String, Charset)} with a signal. */
    public static Promise<@Nullable Void> writeString(Path path, String text, Charset charset, AbortSignal signal) {
        return write(path, OpenFlags.FOR_WRITE, encode(text, charset), signal);
    }

    /** Adds the bytes to the file, making it if need be. */
    public static Promise<@Nullable Void> appendFile(Path path, byte[] data) {
        return appendFile(path, data, NO_SIGNAL);
    }

    /** {@link #appendFile(Path, byte[])} with a signal. */
    public static Promise<@Nullable Void> appendFile(Path path, byte[] data, AbortSignal signal) {
        return write(path, OpenFlags.FOR_APPEND, copyOf(data), signal);
    }

    /** {@link #appendFile(Path, byte[])} for text, as UTF-8. */
    public static Promise<@Nullable Void> appendString(Path path, String text) {
        return appendString(path, text, UTF_8);
    }

    /** {@link #appendFile(Path, byte[])} for text. */
    public static Promise<@Nullable Void> appendString(Path path, String text, Charset charset) {
        return appendString(path, text, charset, NO_SIGNAL);
    }

    /** {@link #appendString(Path, String, Charset)} with a signal. */
    public static Promise<@Nullable Void> appendString(Path path, String text, Charset charset, AbortSignal signal) {
        return write(path, OpenFlags.FOR_APPEND, encode(text, charset), signal);
    }

    /**
     * Replaces the content atomically and durably: temporary file, fsync, rename, fsync of the directory. It keeps the
     * mode and, where allowed, the owner, and writes through a symbolic link. An abort leaves the old content.
     */
    public static Promise<@Nullable Void> replaceFile(Path path, byte[] data) {
        return replaceFile(path, data, NO_SIGNAL);
    }

    /** {@link #replaceFile(Path, byte[])} with a signal. */
    public static Promise<@Nullable Void> replaceFile(Path path, byte[] data, AbortSignal signal) {
        byte[] copy = copyOf(data);
        return Job.ofVoid("fs.replaceFile", signal, () -> Replacement.replace(path, copy, signal))
                .changes(path)
                .start();
    }

    /** Cuts the file to the length, or pads it with zeros. A negative length counts as 0. */
    public static Promise<@Nullable Void> truncate(Path path, long length) {
        return truncate(path, length, NO_SIGNAL);
    }

    /** {@link #truncate(Path, long)} with a signal. */
    public static Promise<@Nullable Void> truncate(Path path, long length, AbortSignal signal) {
        return Job.ofVoid("fs.truncate", signal, () -> Contents.truncate(path, length))
                .changes(path)
                .start();
    }

    /** Copies content and mode, overwriting. If the source cannot be read, the destination is left alone. */
    public static Promise<@Nullable Void> copyFile(Path from, Path to) {
        return copyFile(from, to, NO_SIGNAL);
    }

    /** {@link #copyFile(Path, Path)} with a signal. */
    public static Promise<@Nullable Void> copyFile(Path from, Path to, AbortSignal signal) {
        return Job.ofVoid("fs.copyFile", signal, () -> FileCopy.copy(from, to, OpenFlags.FOR_WRITE, signal))
                .looksAt(from)
                .changes(to)
                .start();
    }

    /** {@link #copyFile(Path, Path)} that fails with {@code EEXIST} if the destination exists. */
    public static Promise<@Nullable Void> copyFileExclusive(Path from, Path to) {
        return copyFileExclusive(from, to, NO_SIGNAL);
    }

    /** {@link #copyFileExclusive(Path, Path)} with a signal. */
    public static Promise<@Nullable Void> copyFileExclusive(Path from, Path to, AbortSignal signal) {
        return Job.ofVoid("fs.copyFile", signal, () -> FileCopy.copy(from, to, OpenFlags.FOR_NEW, signal))
                .looksAt(from)
                .changes(to)
                .start();
    }

    // Open files

    /** Opens the file to read. */
    public static Promise<FileHandle> open(Path path) {
        return open(path, "r");
    }

    /** Opens the file with Node's flags: r, rs, w, wx, a, ax or as, and a + to both read and write. */
    public static Promise<FileHandle> open(Path path, String flags) {
        return open(path, flags, NO_SIGNAL);
    }

    /** {@link #open(Path, String)} with a signal. */
    public static Promise<FileHandle> open(Path path, String flags, AbortSignal signal) {
        return open(path, flags, 0666, signal);
    }

    /** {@link #open(Path, String)} that gives a new file these permissions, less the umask. */
    public static Promise<FileHandle> open(Path path, String flags, int mode) {
        return open(path, flags, mode, NO_SIGNAL);
    }

    /** {@link #open(Path, String, int)} with a signal. */
    public static Promise<FileHandle> open(Path path, String flags, int mode, AbortSignal signal) {
        return Lease.open(path, OpenFlags.parse(flags), Permissions.checkMode(mode), signal, FileHandle::new);
    }

    /** Makes or empties the file, and gives a writer with backpressure. */
    public static Promise<FileSink> openSink(Path path) {
        return openSink(path, "w");
    }

    /** {@link #openSink(Path)} with flags as for {@link #open(Path, String)}, such as "a" to append. */
    public static Promise<FileSink> openSink(Path path, String flags) {
        return openSink(path, flags, NO_SIGNAL);
    }

    /** {@link #openSink(Path, String)} with a signal. */
    public static Promise<FileSink> openSink(Path path, String flags, AbortSignal signal) {
        return Lease.open(path, OpenFlags.parse(flags), 0666, signal, FileSink::new);
    }

    // Streams. Each opens its path at the first read, and closes it as AsyncStream describes.

    /** The bytes, in arrays of up to 64 KiB that the reader may keep. */
    public static AsyncStream<byte[]> chunks(Path path) {
        return chunks(path, NO_SIGNAL);
    }

    /** {@link #chunks(Path)} with a signal. */
    public static AsyncStream<byte[]> chunks(Path path, AbortSignal signal) {
        return new PooledStream<>(path, ChannelSource.ofChunks(path), signal);
    }

    /** The lines, as UTF-8, split by a {@link LineSplitter}. */
    public static AsyncStream<String> lines(Path path) {
        return lines(path, NO_SIGNAL);
    }

    /** {@link #lines(Path)} with a signal. */
    public static AsyncStream<String> lines(Path path, AbortSignal signal) {
        return lines(path, UTF_8, LineSplitter.DEFAULT_MAX_LINE_LENGTH, signal);
    }

    /** The lines, in the given charset. */
    public static AsyncStream<String> lines(Path path, Charset charset) {
        return lines(path, charset, LineSplitter.DEFAULT_MAX_LINE_LENGTH);
    }

    /** The lines, failing with {@code ERR_FS_LINE_TOO_LONG} at one of more chars than the limit. */
    public static AsyncStream<String> lines(Path path, Charset charset, int maxLineLength) {
        return lines(path, charset, maxLineLength, NO_SIGNAL);
    }

    /** {@link #lines(Path, Charset, int)} with a signal. */
    public static AsyncStream<String> lines(Path path, Charset charset, int maxLineLength, AbortSignal signal) {
        LineDecoder decoder = new LineDecoder(path, charset, maxLineLength);
        return new PooledStream<>(path, new ChannelSource<>(path, decoder), signal);
    }

    /**
     * The lines of a log as it grows, without end. A line is given once it is complete. After truncation it starts
     * again, and after rotation it finishes the old file and goes on with the new one.
     */
    public static AsyncStream<String> follow(Path path) {
        return follow(path, FollowOptions.defaults());
    }

    /** {@link #follow(Path)} with options. */
    public static AsyncStream<String> follow(Path path, FollowOptions options) {
        return follow(path, options, NO_SIGNAL);
    }

    /** {@link #follow(Path, FollowOptions)} with a signal. */
    public static AsyncStream<String> follow(Path path, FollowOptions options, AbortSignal signal) {
        return new PooledStream<>(path, new LogSource(path, requireNonNull(options, "options")), signal);
    }

    /** The entries of a directory of any size, unsorted. */
    public static AsyncStream<Dirent> opendir(Path path) {
        return opendir(path, NO_SIGNAL);
    }

    /** {@link #opendir(Path)} with a signal. */
    public static AsyncStream<Dirent> opendir(Path path, AbortSignal signal) {
        return new PooledStream<>(path, new DirectorySource(path), signal);
    }

    /**
     * All that is below a directory, depth first and sorted, each directory before its content. It follows no link.
     */
    public static AsyncStream<Dirent> walk(Path path) {
        return walk(path, _ -> true);
    }

    /**
     * {@link #walk(Path)} that enters only the directories which pass the test. The test runs on the pool, not the
     * loop.
     */
    public static AsyncStream<Dirent> walk(Path path, Predicate<? super Dirent> enter) {
        return walk(path, enter, NO_SIGNAL);
    }

    /** {@link #walk(Path, Predicate)} with a signal. */
    public static AsyncStream<Dirent> walk(Path path, Predicate<? super Dirent> enter, AbortSignal signal) {
        return new PooledStream<>(path, new WalkSource(path, requireNonNull(enter, "enter"), signal), signal);
    }

    /**
     * The changes to a file, or to the entries of a directory, from the moment that the promise is fulfilled. The
     * stream ends if the directory is removed. It keeps the loop alive only while a body waits for it.
     */
    public static Promise<AsyncStream<FileChange>> watch(Path path) {
        return watch(path, NO_SIGNAL);
    }

    /** {@link #watch(Path)} with a signal. */
    public static Promise<AsyncStream<FileChange>> watch(Path path, AbortSignal signal) {
        return Changes.watch(path, false, signal);
    }

    /** {@link #watch(Path)} for all that is below a directory, new directories too. It follows no link. */
    public static Promise<AsyncStream<FileChange>> watchRecursive(Path path) {
        return watchRecursive(path, NO_SIGNAL);
    }

    /** {@link #watchRecursive(Path)} with a signal. */
    public static Promise<AsyncStream<FileChange>> watchRecursive(Path path, AbortSignal signal) {
        return Changes.watch(path, true, signal);
    }

    // Attributes

    /** Describes the file, following links. */
    public static Promise<Stats> stat(Path path) {
        return stat(path, NO_SIGNAL);
    }

    /** {@link #stat(Path)} with a signal. */
    public static Promise<Stats> stat(Path path, AbortSignal signal) {
        return Job.of("fs.stat", signal, () -> Metadata.stat(path))
                .looksAt(path)
                .start();
    }

    /** Describes the path itself, even if it is a link. */
    public static Promise<Stats> lstat(Path path) {
        return lstat(path, NO_SIGNAL);
    }

    /** {@link #lstat(Path)} with a signal. */
    public static Promise<Stats> lstat(Path path, AbortSignal signal) {
        return Job.of("fs.lstat", signal, () -> Metadata.stat(path, NOFOLLOW_LINKS))
                .looksAt(path)
                .start();
    }

    /** Describes the file system that holds the path. */
    public static Promise<StatFs> statfs(Path path) {
        return statfs(path, NO_SIGNAL);
    }

    /** {@link #statfs(Path)} with a signal. */
    public static Promise<StatFs> statfs(Path path, AbortSignal signal) {
        return Job.of("fs.statfs", signal, () -> Metadata.statfs(path))
                .looksAt(path)
                .start();
    }

    /** Whether the path leads to something. As in Node, any failure counts as false. */
    public static Promise<Boolean> exists(Path path) {
        return exists(path, NO_SIGNAL);
    }

    /** {@link #exists(Path)} with a signal. */
    public static Promise<Boolean> exists(Path path, AbortSignal signal) {
        return Job.of("fs.exists", signal, () -> Files.exists(path))
                .looksAt(path)
                .start();
    }

    /** Fails unless the path exists and this process may use it in all the given ways. */
    public static Promise<@Nullable Void> access(Path path, AccessMode... modes) {
        return access(path, Set.copyOf(List.of(modes)), NO_SIGNAL);
    }

    /** {@link #access(Path, AccessMode...)} with a signal. */
    public static Promise<@Nullable Void> access(Path path, Set<AccessMode> modes, AbortSignal signal) {
        AccessMode[] wanted = modes.toArray(AccessMode[]::new);
        return Job.ofVoid("fs.access", signal, () -> Metadata.access(path, wanted))
                .looksAt(path)
                .start();
    }

    /** Sets the permission bits, such as {@code 0644}. */
    public static Promise<@Nullable Void> chmod(Path path, int mode) {
        return chmod(path, mode, NO_SIGNAL);
    }

    /** {@link #chmod(Path, int)} with a signal. */
    public static Promise<@Nullable Void> chmod(Path path, int mode, AbortSignal signal) {
        int permissions = Permissions.checkMode(mode);
        return Job.ofVoid("fs.chmod", signal, () -> Permissions.chmod(path, permissions))
                .changes(path)
                .start();
    }

    /** Sets the owner and the group; -1 leaves one as it is. */
    public static Promise<@Nullable Void> chown(Path path, int uid, int gid) {
        return chown(path, uid, gid, NO_SIGNAL);
    }

    /** {@link #chown(Path, int, int)} with a signal. */
    public static Promise<@Nullable Void> chown(Path path, int uid, int gid, AbortSignal signal) {
        return Job.ofVoid("fs.chown", signal, () -> Permissions.chown(path, uid, gid))
                .changes(path)
                .start();
    }

    /** {@link #chown(Path, int, int)} on a link itself. */
    public static Promise<@Nullable Void> lchown(Path path, int uid, int gid) {
        return lchown(path, uid, gid, NO_SIGNAL);
    }

    /** {@link #lchown(Path, int, int)} with a signal. */
    public static Promise<@Nullable Void> lchown(Path path, int uid, int gid, AbortSignal signal) {
        return Job.ofVoid("fs.lchown", signal, () -> Permissions.chown(path, uid, gid, NOFOLLOW_LINKS))
                .changes(path)
                .start();
    }

    /** Sets the times of the last access and the last change. */
    public static Promise<@Nullable Void> utimes(Path path, Instant atime, Instant mtime) {
        return utimes(path, atime, mtime, NO_SIGNAL);
    }

    /** {@link #utimes(Path, Instant, Instant)} with a signal. */
    public static Promise<@Nullable Void> utimes(Path path, Instant atime, Instant mtime, AbortSignal signal) {
        requireNonNull(atime, "atime");
        requireNonNull(mtime, "mtime");
        return Job.ofVoid("fs.utimes", signal, () -> Metadata.utimes(path, atime, mtime))
                .changes(path)
                .start();
    }

    /** {@link #utimes(Path, Instant, Instant)} on a link itself. */
    public static Promise<@Nullable Void> lutimes(Path path, Instant atime, Instant mtime) {
        return lutimes(path, atime, mtime, NO_SIGNAL);
    }

    /** {@link #lutimes(Path, Instant, Instant)} with a signal. */
    public static Promise<@Nullable Void> lutimes(Path path, Instant atime, Instant mtime, AbortSignal signal) {
        requireNonNull(atime, "atime");
        requireNonNull(mtime, "mtime");
        return Job.ofVoid("fs.lutimes", signal, () -> Metadata.utimes(path, atime, mtime, NOFOLLOW_LINKS))
                .changes(path)
                .start();
    }

    // Names

    /** Renames atomically, replacing a file or an empty directory. Across devices it fails with {@code EXDEV}. */
    public static Promise<@Nullable Void> rename(Path from, Path to) {
        return rename(from, to, NO_SIGNAL);
    }

    /** {@link #rename(Path, Path)} with a signal. */
    public static Promise<@Nullable Void> rename(Path from, Path to, AbortSignal signal) {
        return Job.ofVoid("fs.rename", signal, () -> Names.rename(from, to))
                .changes(from)
                .changes(to)
                .start();
    }

    /** Makes a hard link. */
    public static Promise<@Nullable Void> link(Path existing, Path path) {
        return link(existing, path, NO_SIGNAL);
    }

    /** {@link #link(Path, Path)} with a signal. */
    public static Promise<@Nullable Void> link(Path existing, Path path, AbortSignal signal) {
        return Job.ofVoid("fs.link", signal, () -> Names.link(existing, path))
                .looksAt(existing)
                .changes(path)
                .start();
    }

    /** Makes a symbolic link. A relative target counts from the link's directory. */
    public static Promise<@Nullable Void> symlink(Path target, Path path) {
        return symlink(target, path, NO_SIGNAL);
    }

    /** {@link #symlink(Path, Path)} with a signal. */
    public static Promise<@Nullable Void> symlink(Path target, Path path, AbortSignal signal) {
        requireNonNull(target, "target");
        return Job.ofVoid("fs.symlink", signal, () -> Names.symlink(target, path))
                .changes(path)
                .start();
    }

    /** The target of a symbolic link, as it was written. */
    public static Promise<Path> readlink(Path path) {
        return readlink(path, NO_SIGNAL);
    }

    /** {@link #readlink(Path)} with a signal. */
    public static Promise<Path> readlink(Path path, AbortSignal signal) {
        return Job.of("fs.readlink", signal, () -> Names.readlink(path))
                .looksAt(path)
                .start();
    }

    /** The absolute path with every link followed. */
    public static Promise<Path> realpath(Path path) {
        return realpath(path, NO_SIGNAL);
    }

    /** {@link #realpath(Path)} with a signal. */
    public static Promise<Path> realpath(Path path, AbortSignal signal) {
        return Job.of("fs.realpath", signal, () -> Names.realpath(path))
                .looksAt(path)
                .start();
    }

    /** Removes a file or a link, but no directory. */
    public static Promise<@Nullable Void> unlink(Path path) {
        return unlink(path, NO_SIGNAL);
    }

    /** {@link #unlink(Path)} with a signal. */
    public static Promise<@Nullable Void> unlink(Path path, AbortSignal signal) {
        return Job.ofVoid("fs.unlink", signal, () -> Names.unlink(path))
                .changes(path)
                .start();
    }

    // Directories and trees

    /** Makes one directory. */
    public static Promise<@Nullable Void> mkdir(Path path) {
        return mkdir(path, NO_SIGNAL);
    }

    /** {@link #mkdir(Path)} with a signal. */
    public static Promise<@Nullable Void> mkdir(Path path, AbortSignal signal) {
        return Job.ofVoid("fs.mkdir", signal, () -> Directories.mkdir(path))
                .changes(path)
                .start();
    }

    /** Makes one directory with the given permissions, less the umask. */
    public static Promise<@Nullable Void> mkdir(Path path, int mode) {
        return mkdir(path, mode, NO_SIGNAL);
    }

    /** {@link #mkdir(Path, int)} with a signal. */
    public static Promise<@Nullable Void> mkdir(Path path, int mode, AbortSignal signal) {
        int permissions = Permissions.checkMode(mode);
        return Job.ofVoid("fs.mkdir", signal, () -> Directories.mkdir(path, Permissions.initialMode(path, permissions)))
                .changes(path)
                .start();
    }

    /** Makes the directory and its missing parents. Gives the first one made, or null if it was there. */
    public static Promise<@Nullable Path> mkdirRecursive(Path path) {
        return mkdirRecursive(path, NO_SIGNAL);
    }

    /** {@link #mkdirRecursive(Path)} with a signal. */
    public static Promise<@Nullable Path> mkdirRecursive(Path path, AbortSignal signal) {
        return Job.<@Nullable Path>of("fs.mkdir", signal, () -> Directories.mkdirs(path))
                .changes(path)
                .start();
    }

    /** Makes a directory for this user alone, whose path is the prefix and six random characters. */
    public static Promise<Path> mkdtemp(Path prefix) {
        return mkdtemp(prefix, NO_SIGNAL);
    }

    /** {@link #mkdtemp(Path)} with a signal. */
    public static Promise<Path> mkdtemp(Path prefix, AbortSignal signal) {
        requireNonNull(prefix, "prefix");
        return Job.of("fs.mkdtemp", signal, () -> Directories.mkdtemp(prefix))
                .changing()
                .start();
    }

    /** Removes an empty directory. */
    public static Promise<@Nullable Void> rmdir(Path path) {
        return rmdir(path, NO_SIGNAL);
    }

    /** {@link #rmdir(Path)} with a signal. */
    public static Promise<@Nullable Void> rmdir(Path path, AbortSignal signal) {
        return Job.ofVoid("fs.rmdir", signal, () -> Names.rmdir(path))
                .changes(path)
                .start();
    }

    /** The names in a directory, sorted by their bytes. */
    public static Promise<List<String>> readdir(Path path) {
        return readdir(path, NO_SIGNAL);
    }

    /** {@link #readdir(Path)} with a signal. */
    public static Promise<List<String>> readdir(Path path, AbortSignal signal) {
        return Job.of("fs.readdir", signal, () -> Listing.names(path, signal))
                .looksAt(path)
                .start();
    }

    /** The entries of a directory with their types, sorted. */
    public static Promise<List<Dirent>> readdirWithTypes(Path path) {
        return readdirWithTypes(path, NO_SIGNAL);
    }

    /** {@link #readdirWithTypes(Path)} with a signal. */
    public static Promise<List<Dirent>> readdirWithTypes(Path path, AbortSignal signal) {
        return Job.of("fs.readdir", signal, () -> Listing.dirents(path, signal))
                .looksAt(path)
                .start();
    }

    /** All that is below a directory, as relative paths, depth first and sorted. It follows no link. */
    public static Promise<List<String>> readdirRecursive(Path path) {
        return readdirRecursive(path, NO_SIGNAL);
    }

    /** {@link #readdirRecursive(Path)} with a signal. */
    public static Promise<List<String>> readdirRecursive(Path path, AbortSignal signal) {
        return Job.of("fs.readdir", signal, () -> TreeWalk.relativeNames(path, signal))
                .looksAt(path)
                .start();
    }

    /**
     * The paths below a directory that match a shell pattern with {@code * ? [] {} **}, sorted. Wildcards skip dot
     * files, and {@code **} follows no link.
     */
    public static Promise<List<Path>> glob(Path directory, String pattern) {
        return glob(directory, pattern, NO_SIGNAL);
    }

    /** {@link #glob(Path, String)} with a signal. */
    public static Promise<List<Path>> glob(Path directory, String pattern, AbortSignal signal) {
        Glob glob = new Glob(requireNonNull(pattern, "pattern"), signal);
        return Job.of("fs.glob", signal, () -> glob.find(directory))
                .looksAt(directory)
                .start();
    }

    /** Removes a file, a link or, if asked, a tree. It follows no link. */
    public static Promise<@Nullable Void> rm(Path path, RmOption... options) {
        return rm(path, Set.copyOf(List.of(options)), NO_SIGNAL);
    }

    /** {@link #rm(Path, RmOption...)} with a signal. */
    public static Promise<@Nullable Void> rm(Path path, Set<RmOption> options, AbortSignal signal) {
        Set<RmOption> chosen = Set.copyOf(options);
        return Job.ofVoid("fs.rm", signal, () -> Removal.rm(path, chosen, signal))
                .changes(path)
                .start();
    }

    /**
     * Copies a file, a link or, if asked, a tree, making the destination's parents. It follows no link unless asked.
     */
    public static Promise<@Nullable Void> cp(Path from, Path to, CpOption... options) {
        return cp(from, to, Set.copyOf(List.of(options)), NO_SIGNAL);
    }

    /** {@link #cp(Path, Path, CpOption...)} with a signal. */
    public static Promise<@Nullable Void> cp(Path from, Path to, Set<CpOption> options, AbortSignal signal) {
        Set<CpOption> chosen = Set.copyOf(options);
        return Job.ofVoid("fs.cp", signal, () -> TreeCopy.cp(from, to, chosen, signal))
                .looksAt(from)
                .changes(to)
                .start();
    }

    private static Promise<@Nullable Void> write(Path path, OpenFlags flags, byte[] data, AbortSignal signal) {
        return Job.ofVoid("fs.write", signal, () -> Contents.write(path, flags, data, signal))
                .writes(path)
                .start();
    }

    static byte[] copyOf(byte[] data) {
        return requireNonNull(data, "data").clone();
    }

    static byte[] encode(String text, Charset charset) {
        return requireNonNull(text, "text").getBytes(requireNonNull(charset, "charset"));
    }
}
