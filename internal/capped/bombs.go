package capped

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"maps"
	"slices"
)

// BombSize is what a [Bomb] inflates to.
const BombSize = 4 << 30

// Bomb returns a deflate stream of a few megabytes. (Writing to memory does not
// fail, here and below.)
func Bomb() []byte {
	const pieceSize, lastBlock = 1 << 20, "\x03\x00"
	var piece bytes.Buffer
	w, _ := flate.NewWriter(&piece, flate.DefaultCompression)
	_, _ = w.Write(bytes.Repeat([]byte(" "), pieceSize))
	_ = w.Flush()
	return append(bytes.Repeat(piece.Bytes(), BombSize/pieceSize), lastBlock...)
}

// Zip returns an archive of entries, in which one is a [Bomb] that claims a size.
func Zip(entries map[string]string, bombName string, claimed uint64) []byte {
	var packed bytes.Buffer
	archive, bomb := zip.NewWriter(&packed), Bomb()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if name != bombName {
			w, _ := archive.Create(name)
			_, _ = w.Write([]byte(entries[name]))
		}
	}
	w, _ := archive.CreateRaw(&zip.FileHeader{Name: bombName, Method: zip.Deflate, CompressedSize64: uint64(len(bomb)), UncompressedSize64: claimed})
	_, _ = w.Write(bomb)
	_ = archive.Close()
	return packed.Bytes()
}

// CrowdedZip returns an archive whose directory lists one empty entry a million times.
func CrowdedZip() []byte {
	const times, endSize = 1<<20 + 1, 22 // the end record counts only to 65,535, and so still says 1
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "a"})
	_ = archive.Close()
	file := packed.Bytes()
	start, end := bytes.Index(file, []byte("PK\x01\x02")), len(file)-endSize
	binary.LittleEndian.PutUint32(file[end+12:], uint32((end-start)*times))
	return slices.Concat(file[:start], bytes.Repeat(file[start:end], times), file[end:])
}

// PNG returns an image file that claims a size, and holds one pixel.
func PNG(width, height uint32) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	file := encoded.Bytes()
	binary.BigEndian.PutUint64(file[16:], uint64(width)<<32|uint64(height))
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}
