import { fileInfo, readBytes } from "../io/files.ts";
import { decodeText } from "../text/decode.ts";

/**
 * One of git's own files. As for git, one that cannot be read counts as absent. A repository can name any path here,
 * so devices and pipes, which never end, are not opened.
 */
export function readGitFile(path: string, maxBytes: number): Uint8Array | undefined {
  try {
    const info = fileInfo(path);
    return info?.isFile && info.size <= maxBytes ? readBytes(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The text of an ignore file, a configuration file or a pointer such as `.git`. */
export function readSettings(path: string): string | undefined {
  const bytes = readGitFile(path, 4 * 1024 * 1024);
  return bytes && decodeText(bytes);
}
