package dev.loomloop.fs.stream;

import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.error.Syscall;
import dev.loomloop.fs.ops.Listing;
import java.nio.file.Path;
import java.util.List;

/** The entries of one directory, however large, in the file system's order. */
public final class DirectorySource implements Source<Dirent> {
    static final int ENTRIES_PER_BATCH = 1024;

    private final Path path;
    private final Slot<Listing> slot = new Slot<>();

    public DirectorySource(Path path) {
        this.path = path;
    }

    @Override
    public boolean fill(List<Dirent> items) {
        return new Syscall("opendir", path).call(() -> {
            Listing listing = slot.get();
            if (listing == null) {
                listing = slot.put(new Listing(path));
            }
            while (items.size() < ENTRIES_PER_BATCH) {
                Path entry = listing.next();
                if (entry == null) {
                    return false;
                }
                Dirent dirent = listing.describe(entry);
                if (dirent != null) {
                    items.add(dirent);
                }
            }
            return true;
        });
    }

    @Override
    public void close() {
        slot.close();
    }
}
