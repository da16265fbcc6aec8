package dev.loomloop.samples.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One Java block of the manual, which is a compact source file.
 *
 * @param name the page and the line, as a class name
 * @param output the text block straight after it, or null
 */
record Example(String name, String source, String output) {
    private static final Pattern BLOCK =
            Pattern.compile("^```java\n(.*?)^```\n(?:\\s*^```text\n(.*?)^```$)?", Pattern.DOTALL | Pattern.MULTILINE);

    static List<Example> on(Path page) throws IOException {
        String text = Files.readString(page).replace("\r\n", "\n");
        List<Example> examples = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
            long line = text.substring(0, block.start()).lines().count() + 1;
            String name = page.getFileName().toString().replaceAll("\\W", "_") + "_" + line;
            examples.add(new Example(name, block.group(1), block.group(2)));
        }
        return examples;
    }
}
