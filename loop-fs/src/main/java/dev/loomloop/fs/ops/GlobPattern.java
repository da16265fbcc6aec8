package dev.loomloop.fs.ops;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What may follow at one point of a shell pattern, a name at a time. The alternatives of braces share their common start.
 * It does not change once parsed.
 *
 * <p>The JDK's matcher will not do: its {@code **} does not match zero directories, its wildcards match dot files, and its
 * time grows exponentially with the stars.
 */
final class GlobPattern {
    private static final Pattern INNERMOST_BRACES = Pattern.compile("(?<!\\\\)\\{([^{}]*)}");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");
    private static final Pattern TOKEN = Pattern.compile("(?s)\\\\(?<escaped>.)|\\[(?<not>[!^]?+)(?<set>[^]]+)]|.");
    private static final int MAX_ALTERNATIVES = 1024;

    /** A name with wildcards, and what follows it. */
    record Wildcard(Pattern regex, boolean matchesDotFiles, GlobPattern rest) {
        boolean matches(String name) {
            return (matchesDotFiles || !name.startsWith("."))
                    && regex.matcher(name).matches();
        }
    }

    /** The empty name stands for {@code .} and for a final slash: it stays in place, which must be a directory. */
    final Map<String, GlobPattern> literals = new HashMap<>();

    final Map<String, Wildcard> wildcards = new HashMap<>();

    /** What follows a {@code **} here. */
    @Nullable
    GlobPattern anyDepth;

    /** Whether this follows a {@code **}, and so applies in every directory below too. */
    boolean descends;

    /** Whether an alternative ends here. */
    boolean complete;

    private GlobPattern() {}

    static GlobPattern parse(String pattern) {
        GlobPattern start = new GlobPattern();
        start.expand(pattern, 0);
        return start;
    }

    boolean goesOn() {
        return anyDepth != null || !literals.isEmpty() || !wildcards.isEmpty();
    }

    /** Returns how many alternatives there are now. */
    private int expand(String pattern, int before) {
        Matcher braces = INNERMOST_BRACES.matcher(pattern);
        if (braces.find()) {
            int count = before;
            for (String choice : braces.group(1).split(",", -1)) {
                count = expand(pattern.substring(0, braces.start()) + choice + pattern.substring(braces.end()), count);
            }
            return count;
        }
        if (before == MAX_ALTERNATIVES) {
            throw new IllegalArgumentException("The pattern's braces make over " + MAX_ALTERNATIVES + " alternatives");
        }
        if (!pattern.isEmpty()) {
            GlobPattern end = pattern.startsWith("/") ? followedBy("/") : this;
            for (String name : pattern.split("/", -1)) {
                end = end.followedBy(name);
            }
            (end.descends ? end.followedBy("*") : end).complete = true;
        }
        return before + 1;
    }

    private GlobPattern followedBy(String name) {
        if (name.equals("**")) {
            if (anyDepth == null) {
                anyDepth = new GlobPattern();
                anyDepth.descends = true;
            }
            return anyDepth;
        }
        if (WILDCARD.matcher(name).find()) {
            return wildcards
                    .computeIfAbsent(name, _ -> new Wildcard(toRegex(name), name.startsWith("."), new GlobPattern()))
                    .rest();
        }
        return literals.computeIfAbsent(name.equals(".") ? "" : name, _ -> new GlobPattern());
    }

    /** What is between two stars is taken at its first match, in an atomic group: a later one could do no better. */
    private static Pattern toRegex(String name) {
        StringBuilder regex = new StringBuilder("(?s)(?>");
        for (Matcher token = TOKEN.matcher(name); token.find(); ) {
            String set = token.group("set");
            String escaped = token.group("escaped");
            if (set != null) {
                regex.append(token.group("not").isEmpty() ? "[" : "[^")
                        .append(set.replaceAll("[\\\\\\[&^]", "\\\\$0"))
                        .append(']');
                continue;
            }
            regex.append(
                    switch (token.group()) {
                        case "*" -> ")(?>.*?";
                        case "?" -> ".";
                        case "[", "{", "\\" ->
                            throw new IllegalArgumentException("The " + token.group() + " in \"" + name
                                    + "\" is incomplete. A \\ before it makes it plain.");
                        default -> Pattern.quote(escaped != null ? escaped : token.group());
                    });
        }
        return Pattern.compile(regex.append("\\z)").toString());
    }
}
