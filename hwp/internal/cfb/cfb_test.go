package cfb

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path"
	"slices"
	"testing"

	"github.com/richardlehane/mscfb"
)

// withStreams returns a root with one storage that holds streams of the sizes.
func withStreams(sizes ...int) *Entry {
	storage := &Entry{Name: "Storage", Storage: true, meta: [36]byte{1, 2, 3}}
	random := rand.NewChaCha8([32]byte{})
	for i, size := range sizes {
		stream := &Entry{Name: fmt.Sprint("스트림", i), Data: make([]byte, size)}
		_, _ = random.Read(stream.Data) // never fails
		storage.Children = append(storage.Children, stream)
	}
	return &Entry{Storage: true, Children: []*Entry{storage}}
}

func TestWriteIsReadByUsAndByOthers(t *testing.T) {
	for name, sizes := range map[string][]int{
		"around the sector sizes": {0, 1, 63, 64, 65, 511, 512, 4095, 4096, 4097, 5120},
		"no mini stream":          {4096},
		"one DIFAT sector":        {100, 8 << 20},
		"two DIFAT sectors":       {100, 16 << 20},
		"long directory":          make([]int, 100),
	} {
		t.Run(name, func(t *testing.T) {
			want := withStreams(sizes...)
			data := Write(want)
			ours, err := Read(data)
			if err != nil {
				t.Fatal(err)
			}
			if ours.Find("storage").meta != want.Children[0].meta {
				t.Error("the storage lost its class id")
			}
			theirs := readWithMSCFB(t, data)
			for _, stream := range want.Children[0].Children {
				name := "Storage/" + stream.Name
				other, found := theirs[name]
				if !found || !bytes.Equal(other, stream.Data) || !bytes.Equal(ours.Find(name).Data, stream.Data) {
					t.Errorf("%s differs", name)
				}
			}
		})
	}
}

func readWithMSCFB(t *testing.T, data []byte) map[string][]byte {
	t.Helper()
	file, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	streams := map[string][]byte{}
	for _, entry := range file.File[1:] {
		if streams[path.Join(path.Join(entry.Path...), entry.Name)], err = io.ReadAll(entry); err != nil {
			t.Fatal(err)
		}
	}
	return streams
}

func TestSiblingsAreInSearchOrder(t *testing.T) {
	root, err := Read(Write(&Entry{Children: []*Entry{{Name: "aaa"}, {Name: "Z"}, {Name: "B_"}, {Name: "ba"}, {Name: "y"}}}))
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, child := range root.Children {
		order = append(order, child.Name)
	}
	if want := []string{"y", "Z", "ba", "B_", "aaa"}; !slices.Equal(order, want) {
		t.Errorf("order = %q, want %q", order, want)
	}
}

func TestReadChecksEveryClaim(t *testing.T) {
	sound := Write(withStreams(5000))
	sector := func(pointer int) int { return (int(le.Uint32(sound[pointer:])) + 1) * sectorSize }
	fat, storage, stream := sector(76), sector(48)+entrySize, sector(48)+2*entrySize
	for name, test := range map[string]struct {
		at    int
		value uint32
		want  error
	}{
		"a chain loops":            {fat + 4, 0, ErrDamaged},
		"a chain ends early":       {fat + 4, endOfChain, ErrDamaged},
		"a chain leaves the file":  {fat + 4, 100, ErrTruncated},
		"a storage holds itself":   {storage + 76, 1, ErrDamaged},
		"an entry does not exist":  {storage + 68, 1000, ErrDamaged},
		"a stream claims 4 GiB":    {stream + 120, 0xFFFFFFF0, ErrTruncated},
		"the FAT claims 2^31 more": {44, 1 << 31, ErrTruncated},
	} {
		data := bytes.Clone(sound)
		le.PutUint32(data[test.at:], test.value)
		if _, err := Read(data); !errors.Is(err, test.want) {
			t.Errorf("%s: error = %v, want %v", name, err, test.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(Write(withStreams(0, 10, 100)))
	f.Fuzz(func(t *testing.T, data []byte) {
		root, err := Read(data)
		if err != nil {
			return
		}
		once := Write(root)
		if root, err = Read(once); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(Write(root), once) {
			t.Error("a second round changed the file")
		}
	})
}
