package dev.loomloop.workers.clone;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Failures;
import dev.loomloop.workers.DataCloneException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One deep copy: a depth-first walk with a stack of its own, so that depth is no limit. Owned by the cloning thread.
 *
 * <p>Parts are finished before their holder, because a record's constructor may check or copy them. A cycle that leads
 * back to a container finds its empty copy. One that leads back to a record puts that record on the stack a second
 * time, where it is assembled around the container that the cycle must have passed through.
 */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
public final class Cloner {
    /** What only a graph with a cycle needs. */
    private static final class Cycles {
        /** A key may have been hashed before it was complete, so these are filled again at the end. */
        final List<Visit> toRefill = new ArrayList<>();

        /** The copies that were still empty when they became a part of something. */
        final Set<Object> unfilled = Collections.newSetFromMap(new IdentityHashMap<>());

        /** For each visit that is on the stack a second time, innermost first: the one below it there. */
        final ArrayDeque<Visit> reentered = new ArrayDeque<>();
    }

    private final Shapes shapes;

    /** For each object met that is not shared: its {@link Visit} until it is done, and then its copy. */
    private final Copies copies;

    private int containers;
    private @Nullable Cycles cycles;

    // The last two classes looked up. A message seldom alternates between more.
    private Class<?> lastType = Void.class;
    private Shape lastShape = Shape.SHARED;
    private Class<?> earlierType = Void.class;
    private Shape earlierShape = Shape.SHARED;

    private Cloner(Shapes shapes, Copies copies) {
        this.shapes = shapes;
        this.copies = copies;
    }

    public static @Nullable Object copy(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        Shapes shapes = Shapes.current();
        Shape shape = shapes.get(value.getClass());
        if (shape == Shape.SHARED) {
            return value;
        }
        if (shape instanceof Shape.Leaf leaf) {
            return copyLeaf(leaf, value, null);
        }
        return new Cloner(shapes, new Copies()).walk(value, shape);
    }

    /** @param successors what replaces each object that is transferred */
    static @Nullable Object copy(@Nullable Object value, Copies successors) {
        Shapes shapes = Shapes.current();
        return value == null ? null : new Cloner(shapes, successors).walk(value, shapes.get(value.getClass()));
    }

    private Object walk(Object value, Shape shape) {
        Object met = shape == Shape.SHARED ? value : meet(value, shape, null);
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
            Shape shape = part == null ? Shape.SHARED : shapeOf(part.getClass());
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

    private Shape shapeOf(Class<?> type) {
        if (type == lastType) {
            return lastShape;
        }
        if (type == earlierType) {
            return earlierShape;
        }
        earlierType = lastType;
        earlierShape = lastShape;
        lastType = type;
        lastShape = shapes.get(type);
        return lastShape;
    }

    /** Its copy, or else the visit that now goes on the stack. */
    private Object meet(Object source, Shape shape, @Nullable Visit holder) {
        int entry = copies.entryFor(source);
        Object known = copies.get(entry);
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
            throw refusal(holder, "reading it failed with " + exception(error), error);
        }
        return new Visit(source, shape, parts, holder, entry, copy, containers);
    }

    private Object closeCycle(Visit open, Visit holder) {
        if (cycles == null) {
            cycles = new Cycles();
        }
        if (open.copy != null) {
            cycles.unfilled.add(open.copy);
            holder.hasUnfilledPart = true;
            return open.copy;
        }
        if (open.containersAtEntry == containers) {
            throw refusal(holder, "it is in a cycle that passes through no array or modifiable collection.", null);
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
            throw new DataCloneException(
                    Visit.path(visit.parent, visit.indexInParent),
                    "making its copy failed with " + exception(error),
                    error);
        }
        visit.done = true;
        copies.set(visit.entry, requireNonNull(visit.copy));
    }

    private Object assemble(Visit visit, Shape.Assembled shape) throws Throwable {
        Object copy = requireNonNull(shape.assemble(visit.source, visit.parts, visit.changed), "The cloner gave null");
        for (int i = 0; visit.hasUnfilledPart && i < visit.parts.length; i++) {
            Object part = visit.parts[i];
            if (requireNonNull(cycles).unfilled.contains(part) && !shape.holds(copy, i, part)) {
                throw new IllegalStateException("It copies or hashes a part that a cycle makes it wait for");
            }
        }
        return copy;
    }

    private static Object copyLeaf(Shape shape, Object source, @Nullable Visit holder) {
        if (shape instanceof Shape.Refused refused) {
            throw refusal(holder, refused.problem, null);
        }
        try {
            return requireNonNull(((Shape.Leaf) shape).copier.apply(source), "The cloner gave null");
        } catch (RuntimeException error) {
            throw refusal(holder, "copying it failed with " + error, error);
        }
    }

    /** An {@link Error} says nothing about the value, so it goes on as it is. */
    private static Throwable exception(Throwable thrown) {
        if (thrown instanceof Error) {
            throw Failures.rethrow(thrown);
        }
        return thrown;
    }

    private static DataCloneException refusal(@Nullable Visit holder, String problem, @Nullable Throwable cause) {
        return new DataCloneException(Visit.path(holder, holder == null ? 0 : holder.next), problem, cause);
    }
}
