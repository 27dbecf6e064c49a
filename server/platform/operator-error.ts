/** A problem that whoever runs the command can mend. It is printed as it is, with no stack. */
export class OperatorError extends Error {}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** Puts a failed file operation in words, about the file that was named. Any other error is given back. */
export function explainFileError(doing: 'read' | 'write', file: string, error: unknown): unknown {
  const { code = '' } = (error ?? {}) as NodeJS.ErrnoException;
  const problem = FILE_PROBLEMS[code];
  return problem ? new OperatorError(`Cannot ${doing} ${file}: ${problem}.`) : error;
}
