// Package zipped opens the zip archives that users bring, as HWPX and XLSX.
package zipped

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
)

// MaxEntries admits a merged document with the most sections, and two pictures in each.
const MaxEntries = 100_000

// ErrTooMany refuses an archive whose directory alone would fill the memory.
var ErrTooMany = fmt.Errorf("the archive has more than %d entries", MaxEntries)

// Open reads an archive's directory. Names may be anything, so use none as a path.
func Open(data []byte) (*zip.Reader, error) {
	// archive/zip reads on past the declared count, for as long as entries follow.
	const entryMagic, shortestEntry = "PK\x01\x02", 46
	if len(data) > MaxEntries*shortestEntry && bytes.Count(data, []byte(entryMagic)) > MaxEntries {
		return nil, ErrTooMany
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if errors.Is(err, zip.ErrInsecurePath) {
		err = nil
	}
	return archive, err
}
