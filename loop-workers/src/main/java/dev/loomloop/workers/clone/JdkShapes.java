package dev.loomloop.workers.clone;

import static java.util.Objects.requireNonNull;

import dev.loomloop.workers.clone.Shape.Leaf;
import dev.loomloop.workers.clone.Shape.Wrapper;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is known about arrays and the JDK's own types. */
final class JdkShapes {
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Void.class,
            Class.class,
            BigInteger.class,
            BigDecimal.class,
            MathContext.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            UUID.class,
            URI.class,
            Locale.class,
            Currency.class,
            Pattern.class,
            File.class,
            FileTime.class,
            InetSocketAddress.class,
            StackTraceElement.class);

    /** Their contracts make every subtype immutable. An exception is not quite, but has no way to be copied. */
    private static final Class<?>[] IMMUTABLE_FAMILIES = {
        Enum.class, Path.class, ZoneId.class, Charset.class, InetAddress.class, Throwable.class
    };

    private JdkShapes() {}

    static boolean isImmutable(Class<?> type) {
        for (Class<?> family : IMMUTABLE_FAMILIES) {
            if (family.isAssignableFrom(type)) {
                return true;
            }
        }
        return type.isPrimitive() || IMMUTABLE.contains(type) || isDateOrTime(type);
    }

    private static boolean isDateOrTime(Class<?> type) {
        return type.getName().startsWith("java.time.")
                && Modifier.isFinal(type.getModifiers())
                && Modifier.isPublic(type.getModifiers())
                && (TemporalAccessor.class.isAssignableFrom(type) || TemporalAmount.class.isAssignableFrom(type));
    }

    /** Null for a type that cannot be copied. A subclass from elsewhere is one: its own fields would be lost. */
    static @Nullable Shape of(Class<?> type) {
        if (type.isArray()) {
            return new Elements();
        }
        if (!type.getName().startsWith("java.")) {
            return null;
        }
        if (EnumSet.class.isAssignableFrom(type)) {
            return Leaf.of(set -> ((EnumSet<?>) set).clone());
        }
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return ofCollection(type);
        }
        if (Map.Entry.class.isAssignableFrom(type)) {
            return new Entry();
        }
        if (type == Optional.class) {
            return new Wrapper<>(
                    Object.class,
                    ".get()",
                    true,
                    optional -> ((Optional<?>) optional).orElse(null),
                    (_, value) -> Optional.ofNullable(value));
        }
        return ofLeaf(type);
    }

    private static @Nullable Shape ofCollection(Class<?> type) {
        boolean map = Map.class.isAssignableFrom(type);
        if (type.getName().startsWith("java.util.ImmutableCollections$")
                && !type.getName().contains("Stable")) {
            return new UnmodifiableShape();
        }
        if (Modifier.isPublic(type.getModifiers())) {
            return map ? MapShape.ofPublic(type) : CollectionShape.ofPublic(type);
        }
        return map ? MapShape.ofHidden(type) : CollectionShape.ofHidden(type);
    }

    @SuppressWarnings("JavaUtilDate")
    private static @Nullable Shape ofLeaf(Class<?> type) {
        if (Date.class.isAssignableFrom(type)) {
            return Leaf.<Date>of(date -> (Date) date.clone());
        }
        if (ByteBuffer.class.isAssignableFrom(type)) {
            return Leaf.<ByteBuffer>of(JdkShapes::copyBytes);
        }
        if (type == BitSet.class) {
            return Leaf.<BitSet>of(bits -> (BitSet) bits.clone());
        }
        return type == StringBuilder.class ? Leaf.<StringBuilder>of(StringBuilder::new) : null;
    }

    private static ByteBuffer copyBytes(ByteBuffer source) {
        ByteBuffer copy =
                ByteBuffer.allocate(source.capacity()).put(source.duplicate().clear());
        copy.limit(source.limit()).position(source.position());
        return (source.isReadOnly() ? copy.asReadOnlyBuffer() : copy).order(source.order());
    }

    /** For an array whose elements are all shared. */
    static Object copyFlat(Object array) {
        return switch (array) {
            case Object[] values -> values.clone();
            case byte[] bytes -> bytes.clone();
            case int[] ints -> ints.clone();
            case long[] longs -> longs.clone();
            case double[] doubles -> doubles.clone();
            case float[] floats -> floats.clone();
            case char[] chars -> chars.clone();
            case short[] shorts -> shorts.clone();
            default -> ((boolean[]) array).clone();
        };
    }

    /** An array whose elements may need copies. */
    private static final class Elements extends Shape.Container {
        @Override
        @Nullable
        Object[] parts(Object source) {
            Object[] array = (Object[]) source;
            return Arrays.copyOf(array, array.length, Object[].class);
        }

        @Override
        Object empty(Object source, int parts) {
            return Array.newInstance(requireNonNull(source.getClass().componentType()), parts);
        }

        @Override
        void fill(Object copy, @Nullable Object[] parts) {
            System.arraycopy(parts, 0, copy, 0, parts.length);
        }
    }

    private static final class Entry extends Shape.Assembled {
        @Override
        @Nullable
        Object[] parts(Object source) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) source;
            return new @Nullable Object[] {entry.getKey(), entry.getValue()};
        }

        @Override
        Object assemble(Object source, @Nullable Object[] parts, boolean changed) {
            return source instanceof AbstractMap.SimpleImmutableEntry
                    ? new AbstractMap.SimpleImmutableEntry<@Nullable Object, @Nullable Object>(parts[0], parts[1])
                    : new AbstractMap.SimpleEntry<@Nullable Object, @Nullable Object>(parts[0], parts[1]);
        }

        @Override
        String step(Object source, int index) {
            return index == 0 ? ".key" : ".value";
        }
    }
}
