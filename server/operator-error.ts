/** A problem that whoever runs the command can mend. It is printed as it is, with no stack. */
export class OperatorError extends Error {}
