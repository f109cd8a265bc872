package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"embed"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"strings"
	"text/template"
)

//go:embed parts
var parts embed.FS

// The entries, in the order and with the methods that Hancom Office uses.
var entries = []struct {
	name   string
	method uint16
}{
	{"mimetype", zip.Store},
	{"version.xml", zip.Store},
	{"Contents/header.xml", zip.Deflate},
	{"Contents/section0.xml", zip.Deflate},
	{"Preview/PrvText.txt", zip.Deflate},
	{"settings.xml", zip.Deflate},
	{"Contents/content.hpf", zip.Deflate},
	{"META-INF/container.xml", zip.Deflate},
	{"META-INF/manifest.xml", zip.Deflate},
}

// pack returns doc as an HWPX package.
func pack(doc document) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range entries {
		content, err := render(entry.name, doc)
		if err == nil {
			err = addEntry(archive, entry.name, entry.method, content)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.name, err)
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// The templates are indented for reading only. A line that continues a tag
// starts with an attribute, and keeps one space.
var (
	beforeAttribute = regexp.MustCompile(`\n\s*([\w:-]+=")`)
	lineBreak       = regexp.MustCompile(`\n\s*`)
)

func render(name string, doc document) ([]byte, error) {
	source, err := parts.ReadFile(path.Join("parts", name))
	if err != nil {
		return nil, err
	}
	text := lineBreak.ReplaceAllString(beforeAttribute.ReplaceAllString(string(source), " $1"), "")
	part, err := template.New(name).Funcs(template.FuncMap{"words": strings.Fields}).Parse(text)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	err = part.Execute(&content, doc)
	return content.Bytes(), err
}

// addEntry writes the entry raw, because zip.Writer.Create would add a data
// descriptor, which Hancom's own files never have.
func addEntry(archive *zip.Writer, name string, method uint16, content []byte) error {
	stored := content
	if method == zip.Deflate {
		var err error
		if stored, err = deflate(content); err != nil {
			return err
		}
	}
	const zipVersion, firstOf1980 = 20, 1<<5 | 1
	w, err := archive.CreateRaw(&zip.FileHeader{
		Name:               name,
		Method:             method,
		CreatorVersion:     zipVersion,
		ReaderVersion:      zipVersion,
		ModifiedDate:       firstOf1980, // CreateRaw ignores Modified.
		CRC32:              crc32.ChecksumIEEE(content),
		CompressedSize64:   uint64(len(stored)),
		UncompressedSize64: uint64(len(content)),
	})
	if err != nil {
		return err
	}
	_, err = w.Write(stored)
	return err
}

func deflate(content []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := flate.NewWriter(&out, flate.BestCompression)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(content); err != nil {
		return nil, err
	}
	err = w.Close()
	return out.Bytes(), err
}
