// Package promise has only tests: of what each release promises to those before it.
// The files that the command stores are tried in package cli, from testdata/v1.
package promise
