// Package form holds the values that the steps of filling a form hand on.
//
// An [Analysis] lists a document's blanks. A [Record] is the user's data. A
// [Plan] says which data goes into which blank, and a [Report] says what came
// of writing it. All are plain data with a JSON spelling, so that a person or a
// program can read, edit and store them between the steps.
package form
