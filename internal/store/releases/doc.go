// Package releases has only tests. Its testdata holds a database and a backup as
// each release wrote them, which all later ones must open.
//
// A fixture is never written again. To add one for the present code:
//
//	go test ./internal/store/releases -run TestWriteFixture -write NAME
package releases
