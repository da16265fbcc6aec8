package dev.loomloop.fs.table;

import static dev.loomloop.api.Async.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.fs.CpOption;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.RmOption;
import dev.loomloop.fs.Stats;
import java.nio.file.Path;
import java.util.List;

/** The operations of record.mjs, by the same names. */
final class Operations {
    private static final byte[] NEW = "new".getBytes(UTF_8);

    private Operations() {}

    static Object run(String name, Path path, Stats owner) {
        if (name.startsWith("open ")) {
            return await(Fs.open(path, name.substring(5)).thenCompose(FileHandle::closeAsync));
        }
        return switch (name) {
            case "access" -> await(Fs.access(path));
            case "exists" -> await(Fs.exists(path));
            case "appendFile" -> await(Fs.appendFile(path, NEW));
            case "writeFile" -> await(Fs.writeFile(path, NEW));
            case "readFile" -> await(Fs.readString(path));
            case "chunks" ->
                Fs.chunks(path).map(chunk -> new String(chunk, UTF_8)).toList();
            case "truncate" -> await(Fs.truncate(path, 2));
            case "chmod" -> await(Fs.chmod(path, 0700));
            case "chown" -> await(Fs.chown(path, owner.uid(), owner.gid()));
            case "lchown" -> await(Fs.lchown(path, owner.uid(), owner.gid()));
            case "utimes" -> await(Fs.utimes(path, Tree.TIME, Tree.TIME));
            case "lutimes" -> await(Fs.lutimes(path, Tree.TIME, Tree.TIME));
            case "stat" -> await(Fs.stat(path)).type();
            case "lstat" -> await(Fs.lstat(path)).type();
            case "statfs" -> await(Fs.statfs(path).thenAccept(_ -> {}));
            case "mkdir" -> await(Fs.mkdir(path));
            case "mkdirRecursive" -> await(Fs.mkdirRecursive(path));
            case "mkdtemp" -> await(Fs.mkdtemp(path).thenCompose(Fs::rmdir));
            case "opendir" -> sorted(Fs.opendir(path).map(Dirent::name).toList());
            case "readdir" -> await(Fs.readdir(path));
            case "readdirWithTypes" ->
                await(Fs.readdirWithTypes(path)).stream().map(Dirent::type).toList();
            case "readdirRecursive" -> await(Fs.readdirRecursive(path));
            case "readlink" -> await(Fs.readlink(path));
            case "realpath" -> await(Fs.realpath(path));
            case "rm" -> await(Fs.rm(path));
            case "rm force" -> await(Fs.rm(path, RmOption.FORCE));
            case "rm recursive" -> await(Fs.rm(path, RmOption.RECURSIVE));
            case "rmdir" -> await(Fs.rmdir(path));
            case "symlink" -> await(Fs.symlink(Path.of("target"), path));
            case "unlink" -> await(Fs.unlink(path));
            case "watch" -> await(Fs.watch(path).thenAccept(AsyncStream::close));
            default -> throw new IllegalArgumentException(name);
        };
    }

    static Object run(String name, Path from, Path to) {
        return await(
                switch (name) {
                    case "rename" -> Fs.rename(from, to);
                    case "link" -> Fs.link(from, to);
                    case "copyFile" -> Fs.copyFile(from, to);
                    case "copyFileExclusive" -> Fs.copyFileExclusive(from, to);
                    case "cp" -> Fs.cp(from, to);
                    case "cp recursive" -> Fs.cp(from, to, CpOption.RECURSIVE);
                    case "cp dereference" -> Fs.cp(from, to, CpOption.RECURSIVE, CpOption.DEREFERENCE);
                    case "cp skip" -> Fs.cp(from, to, CpOption.RECURSIVE, CpOption.SKIP_EXISTING);
                    case "cp error" -> Fs.cp(from, to, CpOption.RECURSIVE, CpOption.ERROR_ON_EXIST);
                    default -> throw new IllegalArgumentException(name);
                });
    }

    private static List<String> sorted(List<String> names) {
        return names.stream().sorted().toList();
    }
}
