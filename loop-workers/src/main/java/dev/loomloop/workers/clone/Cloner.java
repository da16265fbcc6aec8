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
public final class Cloner {
    private final Shapes shapes;

    /** For each object met that is not shared: its {@link Visit}, or else its copy. */
    private final IdentityHashMap<Object, Object> seen;

    private final ArrayDeque<Visit> stack = new ArrayDeque<>(8);
    private int containers;

    /** Once there is a cycle, a key may be hashed before it is complete. These are filled again at the end. */
    private @Nullable List<Visit> toRefill;

    /** The copies that were still empty when they became a part of something. */
    private @Nullable Set<Object> unfilled;

    private Cloner(Shapes shapes, IdentityHashMap<Object, Object> seen) {
        this.shapes = shapes;
        this.seen = seen;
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
        return new Cloner(shapes, new IdentityHashMap<>(8)).walk(value, shape);
    }

    /** @param successors what replaces each object that is transferred; the map is used up */
    static @Nullable Object copy(@Nullable Object value, IdentityHashMap<Object, Object> successors) {
        if (value == null) {
            return null;
        }
        Shapes shapes = Shapes.current();
        Shape shape = shapes.get(value.getClass());
        Object successor = successors.get(value);
        if (successor != null) {
            return successor;
        }
        return shape instanceof Shape.Composite ? new Cloner(shapes, successors).walk(value, shape) : copy(value);
    }

    private Object walk(Object value, Shape shape) {
        Visit root = open(value, shape, null);
        for (Visit visit = root; visit != null; visit = stack.peek()) {
            if (visit.done) {
                stack.pop();
            } else if (copyParts(visit)) {
                finish(visit);
                stack.pop();
                Visit holder = stack.peek();
                if (holder != null && !holder.done && holder.parts[holder.next] == visit.source) {
                    holder.accept(visit.copy);
                }
            }
        }
        if (toRefill != null) {
            for (Visit visit : toRefill) {
                ((Shape.Container) visit.shape).fill(requireNonNull(visit.copy), visit.parts);
            }
        }
        return requireNonNull(root.copy);
    }

    /** Returns false if it has put a part on the stack, which must be copied first. */
    private boolean copyParts(Visit visit) {
        @Nullable Object[] parts = visit.parts;
        while (visit.next < parts.length) {
            Object part = parts[visit.next];
            Shape shape = part == null ? Shape.SHARED : shapes.get(part.getClass());
            if (part == null || shape == Shape.SHARED) {
                visit.next++;
                continue;
            }
            Object known = seen.get(part);
            if (known instanceof Visit earlier) {
                if (!meetAgain(earlier, visit)) {
                    return false;
                }
            } else if (known != null) {
                visit.accept(known);
            } else if (shape instanceof Shape.Leaf leaf) {
                Object copy = copyLeaf(leaf, part, visit);
                seen.put(part, copy);
                visit.accept(copy);
            } else {
                open(part, shape, visit);
                return false;
            }
        }
        return true;
    }

    private boolean meetAgain(Visit earlier, Visit holder) {
        if (earlier.done) {
            holder.accept(earlier.copy);
            return true;
        }
        if (toRefill == null || unfilled == null) {
            toRefill = new ArrayList<>();
            unfilled = Collections.newSetFromMap(new IdentityHashMap<>());
        }
        if (earlier.copy != null) {
            unfilled.add(earlier.copy);
            holder.hasUnfilledPart = true;
            holder.accept(earlier.copy);
            return true;
        }
        if (earlier.containersAtEntry == containers) {
            throw refusal(holder, "it is in a cycle that passes through no array or modifiable collection.", null);
        }
        enter(earlier);
        return false;
    }

    private Visit open(Object source, Shape shape, @Nullable Visit holder) {
        if (shape instanceof Shape.Refused refused) {
            throw refusal(holder, refused.problem, null);
        }
        Shape.Composite composite = (Shape.Composite) shape;
        Visit visit;
        try {
            visit = new Visit(source, composite, composite.parts(source), holder);
            if (composite instanceof Shape.Container container) {
                visit.copy = container.empty(source, visit.parts.length);
                containers++;
            }
        } catch (Throwable error) {
            throw refusal(holder, "reading it failed with " + exception(error), error);
        }
        seen.put(source, visit);
        enter(visit);
        return visit;
    }

    private void enter(Visit visit) {
        visit.containersAtEntry = containers;
        stack.push(visit);
    }

    private void finish(Visit visit) {
        try {
            if (visit.shape instanceof Shape.Container container) {
                container.fill(requireNonNull(visit.copy), visit.parts);
                if (toRefill != null && container.isKeyed()) {
                    toRefill.add(visit);
                }
            } else {
                assemble(visit, (Shape.Assembled) visit.shape);
            }
        } catch (Throwable error) {
            throw new DataCloneException(
                    Visit.path(visit.parent, visit.indexInParent),
                    "making its copy failed with " + exception(error),
                    error);
        }
        visit.done = true;
    }

    private void assemble(Visit visit, Shape.Assembled shape) throws Throwable {
        Object copy = requireNonNull(shape.assemble(visit.source, visit.parts, visit.changed), "The cloner gave null");
        for (int i = 0; visit.hasUnfilledPart && i < visit.parts.length; i++) {
            Object part = visit.parts[i];
            if (requireNonNull(unfilled).contains(part) && !shape.holds(copy, i, part)) {
                throw new IllegalStateException("It copies or hashes a part that a cycle makes it wait for");
            }
        }
        visit.copy = copy;
    }

    private static Object copyLeaf(Shape.Leaf leaf, Object source, @Nullable Visit holder) {
        try {
            return requireNonNull(leaf.copier.apply(source), "The cloner gave null");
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
