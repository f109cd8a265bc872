package hwp_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/hwp/internal/cfb"
	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/internal/capped"
)

// hwpWith builds a compressed file whose section is the given deflate stream.
func hwpWith(t *testing.T, section []byte) []byte {
	t.Helper()
	file, err := cfb.Read(buildHWP(compressedFlag, para{}))
	ok(t, err)
	file.Find("DocInfo").Data, file.Find("BodyText/Section0").Data = packed(t, file.Find("DocInfo").Data), section
	return cfb.Write(file)
}

func packed(t *testing.T, plain []byte) []byte {
	t.Helper()
	data, err := deflate.Pack(plain)
	ok(t, err)
	return data
}

// looping returns a compound file in which the chain that the header starts at
// an offset leads back to itself.
func looping(offset int) []byte {
	const sectorSize, firstFAT = 512, 76
	file := build(hwp.HWP, para{"text"})
	first := le.Uint32(file[offset:])
	le.PutUint32(file[(le.Uint32(file[firstFAT:])+1)*sectorSize+4*first:], first)
	return file
}

func TestExhaustingFilesAreRefusedCheaply(t *testing.T) {
	const section = "Contents/section0.xml"
	entries := hwpxEntries(para{grid(1, "a")})
	claiming := func(sound, claim string) []byte {
		return hwpxWith(section, strings.Replace(entries[section], sound, claim, 1))
	}
	deep := para{"text"}
	for range 100 {
		deep = para{textBox{deep}}
	}
	overlapping := table{rows: 1000, cols: 1000, cells: slices.Repeat([]cell{{extraRows: 999, extraCols: 999, paras: []para{{}}}}, 100)}
	const laughs = `<!DOCTYPE sec [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;"><!ENTITY c "&b;&b;&b;&b;">]><sec>&c;</sec>`

	for _, test := range []struct {
		name string
		data []byte
		want hwp.Problem
		says string
	}{
		{"a zip bomb", capped.Zip(entries, section, capped.BombSize), hwp.TooLarge, "128 MiB"},
		{"a zip bomb that claims to be small", capped.Zip(entries, section, 100), hwp.TooLarge, "128 MiB"},
		{"a deflate bomb", hwpWith(t, capped.Bomb()), hwp.TooLarge, "128 MiB"},
		{"a million zip entries", capped.CrowdedZip(), hwp.TooLarge, "entries"},
		{"a looping directory", looping(48), hwp.Damaged, "used twice"},
		{"a looping mini FAT", looping(60), hwp.Damaged, "used twice"},
		{"a record of 4 GiB", hwpWith(t, packed(t, pack(uint32(66|0xFFF<<20), uint32(0xFFFFFFF0)))), hwp.Damaged, "Section0"},
		{"two billion rows", claiming(`rowCnt="1"`, `rowCnt="2000000000"`), hwp.Damaged, "claims"},
		{"a span of two billion", claiming(`colSpan="1"`, `colSpan="2000000000"`), hwp.Damaged, "claims"},
		{"four billion positions", claiming(`rowCnt="1" colCnt="1"`, `rowCnt="65535" colCnt="65535"`), hwp.TooLarge, "parts"},
		{"spans over each other in HWP", build(hwp.HWP, para{overlapping}), hwp.TooLarge, "parts"},
		{"spans over each other in HWPX", build(hwp.HWPX, para{overlapping}), hwp.TooLarge, "parts"},
		{"boxes in boxes in HWP", build(hwp.HWP, deep), hwp.TooLarge, "nested"},
		{"boxes in boxes in HWPX", build(hwp.HWPX, deep), hwp.TooLarge, "nested"},
		{"elements in elements", hwpxWith(section, strings.Repeat("<a>", 1_000_000)), hwp.TooLarge, "nested"},
		{"entities that multiply", hwpxWith(section, laughs), hwp.Damaged, "document type"},
		{"an entity from a file", hwpxWith(section, `<!DOCTYPE sec [<!ENTITY a SYSTEM "a.txt">]><sec>&a;</sec>`), hwp.Damaged, "document type"},
	} {
		t.Run(test.name, func(t *testing.T) {
			capped.Run(t, 128, func() {
				if _, err := hwp.Parse(test.data); problem(err) != test.want || !strings.Contains(err.Error(), test.says) {
					t.Errorf("error = %v, want problem %d and %q", err, test.want, test.says)
				}
			})
		})
	}
}

func TestMillionsOfRecordsAreRefused(t *testing.T) {
	data := hwpWith(t, packed(t, bytes.Repeat(record(66, 0), model.MaxParts+1)))
	capped.Run(t, 512, func() {
		_, err := hwp.Parse(data)
		equal(t, "problem", problem(err), hwp.TooLarge)
	})
}

func TestHugeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "video.hwp")
	ok(t, os.WriteFile(path, nil, 0o600))
	ok(t, os.Truncate(path, model.MaxFileSize+1))
	capped.Run(t, 1, func() {
		_, err := hwp.Open(path)
		equal(t, "problem", problem(err), hwp.TooLarge)
	})
}
