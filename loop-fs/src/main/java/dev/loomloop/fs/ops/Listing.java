package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.FileType;
import dev.loomloop.fs.error.Syscall;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * An open directory. Where the JDK can, it reaches an entry from the directory's descriptor, which spares the kernel
 * looking up the whole path again. For one thread at a time, but any may close it.
 */
public final class Listing implements Closeable {
    private final DirectoryStream<Path> stream;
    private final Iterator<Path> entries;

    @SuppressWarnings("StreamResourceLeak") // Closed with this.
    public Listing(Path directory, LinkOption... links) throws IOException {
        // The JDK opens the path before it checks the type, which on a FIFO would wait for a writer.
        if (Metadata.readType(directory, links) != FileType.DIRECTORY) {
            throw new NotDirectoryException(directory.toString());
        }
        this.stream = Files.newDirectoryStream(directory);
        this.entries = stream.iterator();
    }

    /** The entries, in the order of their bytes. */
    static List<Path> paths(Path directory, AbortSignal signal) {
        return scan(directory, signal, (_, entry) -> entry);
    }

    public static List<String> names(Path directory, AbortSignal signal) {
        return List.copyOf(scan(directory, signal, (_, entry) -> String.valueOf(entry.getFileName())));
    }

    public static List<Dirent> dirents(Path directory, AbortSignal signal, LinkOption... links) {
        return List.copyOf(scan(directory, signal, Listing::describe, links));
    }

    /** Reads all the names, and then visits them in the order of their bytes. Gives the results that are not null. */
    static <T> List<T> scan(
            Path directory, AbortSignal signal, BiFunction<Listing, Path, @Nullable T> visit, LinkOption... links) {
        return new Syscall("scandir", directory).call(() -> {
            try (Listing listing = new Listing(directory, links)) {
                List<Path> entries = new ArrayList<>();
                for (Path entry = listing.next(); entry != null; entry = listing.next()) {
                    signal.throwIfAborted();
                    entries.add(entry);
                }
                entries.sort(null);
                List<T> results = new ArrayList<>(entries.size());
                for (Path entry : entries) {
                    signal.throwIfAborted();
                    T result = visit.apply(listing, entry);
                    if (result != null) {
                        results.add(result);
                    }
                }
                return results;
            }
        });
    }

    /** In the file system's order, and null at the end. */
    public @Nullable Path next() {
        return entries.hasNext() ? entries.next() : null;
    }

    /** Null if the entry has gone. It takes a stat, since the JDK drops the type that the kernel lists. */
    public @Nullable Dirent describe(Path entry) {
        try {
            BasicFileAttributes basic = stream instanceof SecureDirectoryStream<Path> secure
                    ? secure.getFileAttributeView(entry.getFileName(), BasicFileAttributeView.class, NOFOLLOW_LINKS)
                            .readAttributes()
                    : Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
            return new Dirent(entry, Metadata.typeOf(basic, entry, NOFOLLOW_LINKS));
        } catch (NoSuchFileException gone) {
            return null;
        } catch (IOException error) {
            throw new Syscall("lstat", entry).failure(error);
        }
    }

    /** Returns false for a directory, and for anything else that it could not remove. */
    boolean tryUnlink(Path entry) {
        if (!(stream instanceof SecureDirectoryStream<Path> secure)) {
            return false;
        }
        try {
            secure.deleteFile(entry.getFileName());
            return true;
        } catch (IOException leftToTheCaller) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
