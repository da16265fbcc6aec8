package dev.loomloop.workers.clone;

import static java.util.Objects.requireNonNull;

import dev.loomloop.workers.DataCloneException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way of copying that copes with any graph: depth first with a stack of its own, so that depth is no limit and an
 * error can name its path. Owned by the cloning thread.
 *
 * <p>Parts are finished before their holder, because a record's constructor may check or copy them. A cycle that leads
 * back to a container finds its empty copy. One that leads back to a record puts that record on the stack a second
 * time, where it is assembled around the container that the cycle must have passed through.
 */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
final class Walk {
    /** Stands for the copy of an original that a descent failed on, so that the code which threw does not run again. */
    record Failure(Throwable error) {}

    /** What only a graph with a cycle needs. */
    private static final class Cycles {
        /** A key may have been hashed before it was complete, so these are filled again at the end. */
        final List<Visit> toRefill = new ArrayList<>();

        /** For each visit that is on the stack a second time, innermost first: the one below it there. */
        final ArrayDeque<Visit> reentered = new ArrayDeque<>();
    }

    private final Shapes shapes;

    /** For each object met that is not shared: its {@link Visit} until it is done, and then its copy. */
    private final Copies copies;

    private int containers;
    private @Nullable Cycles cycles;

    /** @param copies those that are already finished */
    Walk(Shapes shapes, Copies copies) {
        this.shapes = shapes;
        this.copies = copies;
    }

    Object copy(Object value, Shape shape) {
        Object met = meet(value, shape, null);
        if (!(met instanceof Visit root)) {
            return met;
        }
        Visit visit = root;
        while (visit != null) {
            Visit inner = copyParts(visit);
            visit = inner != null ? inner : leave(visit);
        }
        if (cycles != null) {
            for (Visit keyed : cycles.toRefill) {
                ((Shape.Container) keyed.shape).fill(requireNonNull(keyed.copy), keyed.parts);
            }
        }
        return requireNonNull(root.copy);
    }

    /** Returns the part that must be copied before it can go on, or null if none is left. */
    private @Nullable Visit copyParts(Visit visit) {
        @Nullable Object[] parts = visit.parts;
        while (visit.next < parts.length) {
            Object part = parts[visit.next];
            Shape shape = part == null ? Shape.SHARED : shapes.of(part);
            if (part == null || shape == Shape.SHARED) {
                visit.next++;
                continue;
            }
            Object met = meet(part, shape, visit);
            if (met instanceof Visit inner) {
                return inner;
            }
            visit.accept(met);
        }
        return null;
    }

    /** Its copy, or else the visit that now goes on the stack. */
    private Object meet(Object source, Shape shape, @Nullable Visit holder) {
        int entry = copies.entryFor(source);
        Object known = copies.get(entry);
        if (known instanceof Failure failure) {
            throw failed(holder, next(holder), failure.error());
        }
        if (known != null) {
            return known instanceof Visit open ? closeCycle(open, requireNonNull(holder)) : known;
        }
        Object made = shape instanceof Shape.Composite composite
                ? open(source, composite, holder, entry)
                : copyLeaf(shape, source, holder);
        copies.set(entry, made);
        return made;
    }

    private Object open(Object source, Shape.Composite shape, @Nullable Visit holder, int entry) {
        @Nullable Object[] parts;
        Object copy = null;
        try {
            parts = shape.parts(source);
            if (shape instanceof Shape.Container container) {
                copy = container.empty(source, parts.length);
                if (parts.length == 0) {
                    return copy;
                }
                containers++;
            }
        } catch (Throwable error) {
            throw failed(holder, next(holder), error);
        }
        return new Visit(source, shape, parts, holder, entry, copy, containers);
    }

    private Object closeCycle(Visit open, Visit holder) {
        if (cycles == null) {
            cycles = new Cycles();
        }
        if (open.copy != null) {
            holder.noteNextPartUnfilled();
            return open.copy;
        }
        if (open.containersAtEntry == containers) {
            throw refusal(holder, "it is in a cycle that passes through no array or modifiable collection.");
        }
        open.containersAtEntry = containers;
        open.reentries++;
        cycles.reentered.push(holder);
        return open;
    }

    /** Takes it off the stack, and returns the one below. */
    private @Nullable Visit leave(Visit visit) {
        if (!visit.done) {
            finish(visit);
        }
        Visit below = visit.parent;
        if (visit.reentries > 0) {
            visit.reentries--;
            below = requireNonNull(cycles).reentered.pop();
        }
        // One that has been on the stack again may have got past this part.
        if (below != null && !below.done && below.parts[below.next] == visit.source) {
            below.accept(visit.copy);
        }
        return below;
    }

    private void finish(Visit visit) {
        try {
            if (visit.shape instanceof Shape.Container container) {
                container.fill(requireNonNull(visit.copy), visit.parts);
                if (cycles != null && container.isKeyed()) {
                    cycles.toRefill.add(visit);
                }
            } else {
                visit.copy = assemble(visit, (Shape.Assembled) visit.shape);
            }
        } catch (Throwable error) {
            throw failed(visit.parent, visit.indexInParent, error);
        }
        visit.done = true;
        copies.set(visit.entry, requireNonNull(visit.copy));
    }

    private static Object assemble(Visit visit, Shape.Assembled shape) throws Throwable {
        Object copy = shape.assemble(visit.source, visit.parts, visit.changed);
        BitSet unfilled = visit.unfilledParts;
        for (int i = 0; unfilled != null && i < unfilled.length(); i++) {
            if (unfilled.get(i) && !shape.holds(copy, i, visit.parts[i])) {
                throw new IllegalStateException("It copies or hashes a part that a cycle makes it wait for");
            }
        }
        return copy;
    }

    private static Object copyLeaf(Shape shape, Object source, @Nullable Visit holder) {
        if (shape instanceof Shape.Refused refused) {
            throw refusal(holder, refused.problem);
        }
        try {
            return ((Shape.Leaf) shape).copy(source);
        } catch (Throwable error) {
            throw failed(holder, next(holder), error);
        }
    }

    private static DataCloneException failed(@Nullable Visit holder, int part, Throwable error) {
        if (error instanceof Error fatal) {
            // It says nothing about the value, so it goes on as it is.
            throw fatal;
        }
        return new DataCloneException(Visit.path(holder, part), "copying it failed with " + error, error);
    }

    private static DataCloneException refusal(@Nullable Visit holder, String problem) {
        return new DataCloneException(Visit.path(holder, next(holder)), problem, null);
    }

    private static int next(@Nullable Visit holder) {
        return holder == null ? 0 : holder.next;
    }
}
