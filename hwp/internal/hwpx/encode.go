package hwpx

import (
	"archive/zip"
	"bytes"
	"hash/crc32"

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
	ids := renewer{sections: f.sections, fields: map[*model.Field]string{}}
	for i, section := range f.Document.Sections {
		if !section.Changed {
			continue
		}
		tree := f.sections[i].tree
		changed[f.sections[i].name] = tree.Rewrite(func(out *xmltree.Writer, root xmltree.Node) {
			w := writer{Writer: out, tree: tree, ids: &ids}
			w.list(section.Body, root)
		})
	}
	return f.pack(changed)
}

// pack writes the archive with new content for some entries. The others are
// copied as they are stored.
func (f *File) pack(changed map[string][]byte) ([]byte, error) {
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
			err = addEntry(archive, entry.FileHeader, content)
		default:
			err = f.copyEntry(archive, entry)
		}
		if err != nil {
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

func addEntry(archive *zip.Writer, header zip.FileHeader, content []byte) error {
	header.CRC32, header.UncompressedSize64 = crc32.ChecksumIEEE(content), uint64(len(content))
	if header.Method == zip.Store {
		return addStored(archive, header, content)
	}
	packed, err := deflate.Pack(content)
	if err != nil {
		return err
	}
	header.Method = zip.Deflate
	return addStored(archive, header, packed)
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
