package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/source"
)

const committed = "../참가신청서.hwpx"

type entry struct {
	name    string
	method  uint16
	content string
}

func unpack(t *testing.T, data []byte) []entry {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var found []entry
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		found = append(found, entry{file.Name, file.Method, string(content)})
	}
	return found
}

// Entries are compared, not files, since deflate's output varies with the Go release.
func TestCommittedFormIsCurrent(t *testing.T) {
	want, err := pack(application())
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(committed)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(unpack(t, got), unpack(t, want)) {
		t.Error("the example form is stale: run go generate ./examples/...")
	}
}

func TestFormIsSound(t *testing.T) {
	if faults := peer.Faults(t, peer.Pair{Out: committed}); len(faults) > 0 {
		t.Errorf("faults: %q", faults)
	}
	// This label stands beside a cell that reaches down from the row above.
	want := peer.Place{Address: "t1:B2", Text: "사업자등록번호"}
	if places := peer.Text(t, committed)[committed].Places; !slices.Contains(places, want) {
		t.Errorf("%q is not among %q", want, places)
	}
}

func TestFormOpensOnOnePage(t *testing.T) {
	if got := peer.Open(t, committed)[committed]; got != (peer.Verdict{Pages: 1}) {
		t.Errorf("got %+v, want one page and no complaint", got)
	}
}

func TestDataIsReadable(t *testing.T) {
	record, err := source.Read("../회사.yaml")
	if phone, _ := record.Get("담당자.휴대폰"); phone != "010-0246-8135" {
		t.Errorf("got %q, %v", phone, err)
	}
}

func TestFieldCommand(t *testing.T) {
	const want = "Clickhere:set:45:Direction:wstring:3:부서명 HelpState:wstring:0:  "
	if got := (field{Guide: "부서명"}).Command(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
