package dev.loomloop.fs.stream;

import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.error.Syscall;
import dev.loomloop.fs.ops.Directories;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of one directory, however large, in the file system's order. */
public final class DirectorySource implements Source<Dirent> {
    static final int ENTRIES_PER_BATCH = 1024;

    private final Path path;
    private final Slot<DirectoryStream<Path>> slot = new Slot<>();
    private @Nullable Iterator<Path> entries;

    public DirectorySource(Path path) {
        this.path = path;
    }

    @Override
    public boolean fill(List<Dirent> items) {
        return new Syscall("opendir", path).call(() -> {
            if (entries == null) {
                entries = slot.put(Directories.open(path)).iterator();
            }
            while (items.size() < ENTRIES_PER_BATCH && entries.hasNext()) {
                Dirent entry = Directories.describe(entries.next());
                if (entry != null) {
                    items.add(entry);
                }
            }
            return entries.hasNext();
        });
    }

    @Override
    public void close() {
        slot.close();
    }
}
