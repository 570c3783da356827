export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "there is no permission for this file",
  EPERM: "there is no permission for this file",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "your share of the disk is used up",
  EFBIG: "the file would be larger than the system allows",
  ELOOP: "its symbolic links lead in a circle",
};

export function codeOf(error: unknown): string {
  return (error as { code?: string }).code ?? "";
}

/** Why a file could not be read or written, without the system's code words. */
export function fileProblem(error: unknown): string {
  return FILE_PROBLEMS[codeOf(error)] ?? messageOf(error);
}
