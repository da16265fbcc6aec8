package dev.loomloop.fs.ops;

import static dev.loomloop.fs.CpOption.DEREFERENCE;
import static dev.loomloop.fs.CpOption.ERROR_ON_EXIST;
import static dev.loomloop.fs.CpOption.PRESERVE_TIMESTAMPS;
import static dev.loomloop.fs.CpOption.RECURSIVE;
import static dev.loomloop.fs.CpOption.SKIP_EXISTING;
import static dev.loomloop.fs.CpOption.VERBATIM_SYMLINKS;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.CpOption;
import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of Node's {@code cp}. Unless it dereferences, it reads and writes through no link below its two roots. */
public final class TreeCopy {
    private final Set<CpOption> options;
    private final AbortSignal signal;
    private final LinkOption[] links;

    /** The directories being read and written, which a dereferenced link could lead back into. */
    private final Deque<Stats> entered = new ArrayDeque<>();

    private TreeCopy(Set<CpOption> options, AbortSignal signal) {
        this.options = options;
        this.signal = signal;
        this.links = options.contains(DEREFERENCE) ? new LinkOption[0] : new LinkOption[] {NOFOLLOW_LINKS};
    }

    public static void cp(Path from, Path to, Set<CpOption> options, AbortSignal signal) {
        new TreeCopy(options, signal).copy(from, to, true);
    }

    private void copy(Path from, Path to, boolean mayExist) {
        signal.throwIfAborted();
        Syscall cp = new Syscall("cp", from, to);
        Stats source = Metadata.stat(from, links);
        Stats dest = mayExist ? Metadata.statIfExists(to, links) : null;
        if (dest != null && source.isSameFile(dest)) {
            throw cp.failure(Code.ERR_FS_CP_EINVAL);
        }
        if (dest != null && source.isDirectory() != dest.isDirectory()) {
            throw cp.failure(source.isDirectory() ? Code.ERR_FS_CP_DIR_TO_NON_DIR : Code.ERR_FS_CP_NON_DIR_TO_DIR);
        }
        if (entered.isEmpty()) {
            prepare(cp, from, source, to);
        }
        if (dest != null && options.contains(ERROR_ON_EXIST)) {
            throw cp.failure(Code.ERR_FS_CP_EEXIST);
        }
        switch (source.type()) {
            case DIRECTORY -> copyDirectory(cp, from, source, to, dest);
            case FIFO -> throw cp.failure(Code.ERR_FS_CP_FIFO_PIPE);
            case SOCKET -> throw cp.failure(Code.ERR_FS_CP_SOCKET);
            default -> copyLeaf(from, source, to, dest);
        }
    }

    private void prepare(Syscall cp, Path from, Stats source, Path to) {
        if (source.isDirectory() && realLocation(to).startsWith(Names.realpath(from))) {
            throw cp.failure(Code.ERR_FS_CP_EINVAL);
        }
        if (source.isDirectory() && !options.contains(RECURSIVE)) {
            throw cp.failure(Code.ERR_FS_EISDIR);
        }
        Path parent = to.getParent();
        if (parent != null) {
            Directories.mkdirs(parent);
        }
    }

    /** Where a path is or would be made, with the links in its existing part followed. */
    private static Path realLocation(Path path) {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        return parent == null || Files.exists(absolute)
                ? Names.realpath(absolute)
                : realLocation(parent).resolve(absolute.getFileName()).normalize();
    }

    private void copyDirectory(Syscall cp, Path from, Stats source, Path to, @Nullable Stats dest) {
        if (entered.stream().anyMatch(source::isSameFile)) {
            throw cp.failure(Code.ELOOP);
        }
        if (dest == null) {
            Directories.mkdir(to, Permissions.initialMode(to, source.mode() | 0700));
        }
        entered.push(source);
        entered.push(Metadata.stat(to));
        for (Path entry : Listing.paths(from, signal)) {
            copy(entry, to.resolve(entry.getFileName()), dest != null);
        }
        entered.pop();
        entered.pop();
        keepTimesIfAsked(source, to);
        if (dest == null) {
            Permissions.copyMode(source, to);
        }
    }

    private void copyLeaf(Path from, Stats source, Path to, @Nullable Stats dest) {
        if (dest != null && options.contains(SKIP_EXISTING)) {
            return;
        }
        if (source.isSymbolicLink()) {
            copyLink(from, to, dest);
        } else if (dest == null) {
            copyFile(from, source, to);
        } else {
            // By way of a new name: what is there may be a link out of the tree, and must outlast a failure.
            Replacement.through(to, temporary -> copyFile(from, source, temporary));
        }
    }

    private void copyFile(Path from, Stats source, Path to) {
        FileCopy.copy(from, to, options.contains(DEREFERENCE) ? OpenFlags.FOR_WRITE : OpenFlags.FOR_NEW, signal);
        keepTimesIfAsked(source, to);
    }

    private void keepTimesIfAsked(Stats source, Path to) {
        if (options.contains(PRESERVE_TIMESTAMPS)) {
            Metadata.utimes(to, source.atime(), source.mtime());
        }
    }

    private void copyLink(Path from, Path to, @Nullable Stats dest) {
        Path written = Names.readlink(from);
        Path target = options.contains(VERBATIM_SYMLINKS) || written.isAbsolute()
                ? written
                : realLocation(from.toAbsolutePath().resolveSibling("."))
                        .resolve(written)
                        .normalize();
        if (dest != null && dest.isSymbolicLink()) {
            Replacement.through(to, temporary -> Names.symlink(target, temporary));
        } else {
            Names.symlink(target, to);
        }
    }
}
