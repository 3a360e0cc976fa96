import { packageFolder, type PackageName } from "../../lib/io/assets.ts";
import { filesUnder } from "./project.ts";

/** Files of npm dependencies that `packageFile` can read in the executable. */
export const PACKAGE_FILES: Partial<Record<PackageName, string[]>> = {
  "@dqbd/tiktoken": ["encoders/cl100k_base.json"],
  "pdfjs-dist": filesUnder("cmaps", packageFolder("pdfjs-dist")),
};

/** The project's own files and folders that `projectFile` can read in the executable. */
export const PROJECT_FILES: string[] = ["skills"];

/** Packages that only lend the executable files. Their code, and their own dependencies, stay out of it. */
export const LENDERS: string[] = [
  "@dqbd/tiktoken",
  "onnxruntime-node",
  "pdfjs-dist",
];
