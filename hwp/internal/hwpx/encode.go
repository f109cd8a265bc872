package hwpx

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"slices"

	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// Encode implements [model.Codec].
func (f *File) Encode(preview string) ([]byte, error) {
	changed := map[string][]byte{previewName: []byte(preview)}
	if styles := &f.Document.Styles; len(styles.Derived) > 0 {
		changed[headerName] = writeHeader(f.header.tree, styles)
	}
	ids, added := renewer{sections: f.sections, fields: map[*model.Field]string{}}, f.newAdditions()
	for i, section := range f.Document.Sections {
		if !section.Changed {
			continue
		}
		tree := f.sections[i].tree
		changed[f.sections[i].name] = tree.Rewrite(func(out *xmltree.Writer, root xmltree.Node) {
			w := writer{Writer: out, tree: tree, ids: &ids, added: added}
			w.list(section.Body, root)
		})
	}
	return f.pack(changed, added)
}

// pack writes the archive with new content for some entries, and the added ones
// last. The others are copied as they are stored.
func (f *File) pack(changed map[string][]byte, added *additions) ([]byte, error) {
	if err := added.declare(changed); err != nil {
		return nil, err
	}
	out := bytes.NewBuffer(make([]byte, 0, len(f.data)+len(f.data)/8))
	archive := zip.NewWriter(out)
	// Hancom knows a package by this entry, which must be first and stored.
	first := zip.FileHeader{Name: mimetypeName, ReaderVersion: 20}
	if entry := f.entries[mimetypeName]; entry != nil {
		first = entry.FileHeader
	}
	first.Method = zip.Store
	if err := addEntry(archive, first, []byte(mimetype)); err != nil {
		return nil, err
	}
	for _, entry := range f.archive.File {
		var err error
		name := entryName(entry)
		switch content, ok := changed[name]; {
		case name == mimetypeName, f.entries[name] != entry: // written above, or hidden by a namesake
		case ok:
			err = f.addEdited(archive, entry.FileHeader, content)
		default:
			err = f.copyEntry(archive, entry)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, entry := range added.entries {
		if err := addStored(archive, entry.header, entry.stored); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (f *File) copyEntry(archive *zip.Writer, entry *zip.File) error {
	header := entry.FileHeader
	if header.Name = entryName(entry); header.FileInfo().IsDir() {
		header.Method = zip.Store
		return addEntry(archive, header, nil)
	}
	stored, err := f.raw(entry)
	if err != nil {
		return err
	}
	return addStored(archive, header, stored)
}

// addEdited writes new content for an entry. Of a parsed one, what it shares
// with the old need not be compressed again.
func (f *File) addEdited(archive *zip.Writer, header zip.FileHeader, content []byte) error {
	old := f.header
	if i := slices.IndexFunc(f.sections, func(p part) bool { return p.name == header.Name }); i >= 0 {
		old = f.sections[i]
	}
	if old.name != header.Name || header.Method != zip.Deflate {
		return addEntry(archive, header, content)
	}
	stored, err := f.known.Pack(old.name, old.tree.Bytes(), content)
	if err != nil {
		return err
	}
	describe(&header, content)
	return addStored(archive, header, stored)
}

func addEntry(archive *zip.Writer, header zip.FileHeader, content []byte) error {
	stored, err := compress(&header, content)
	if err != nil {
		return err
	}
	return addStored(archive, header, stored)
}

// compress returns content as it is to be stored, and completes its header.
func compress(header *zip.FileHeader, content []byte) ([]byte, error) {
	describe(header, content)
	if header.Method == zip.Store {
		return content, nil
	}
	header.Method = zip.Deflate
	return deflate.Pack(content)
}

func describe(header *zip.FileHeader, content []byte) {
	header.CRC32, header.UncompressedSize64 = crc32.ChecksumIEEE(content), uint64(len(content))
}

// addStored writes an entry as Hancom does: with its sizes in its header, and
// neither a data descriptor nor extra fields.
func addStored(archive *zip.Writer, header zip.FileHeader, stored []byte) error {
	const dataDescriptor = 1 << 3
	header.Flags &^= dataDescriptor
	header.Extra, header.CompressedSize64 = nil, uint64(len(stored))
	w, err := archive.CreateRaw(&header)
	if err != nil {
		return err
	}
	_, err = w.Write(stored)
	return err
}
