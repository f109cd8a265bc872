package hwp5

import (
	"crypto/aes"
	"errors"
)

const (
	keyBlockStart = 4 // after the header of the DISTRIBUTE_DOC_DATA record
	keyBlockSize  = 256
)

// unscramble decrypts a section of a distribution (배포용) document. The key
// is in the stream itself: such a document is meant to be read by anyone.
func unscramble(data []byte) ([]byte, error) {
	if len(data) < keyBlockStart+keyBlockSize {
		return nil, errors.New("the key block is missing")
	}
	block, err := aes.NewCipher(distributionKey([keyBlockSize]byte(data[keyBlockStart:])))
	if err != nil {
		return nil, err
	}
	data = data[keyBlockStart+keyBlockSize:]
	plain := make([]byte, len(data)/aes.BlockSize*aes.BlockSize)
	for at := 0; at < len(plain); at += aes.BlockSize {
		block.Decrypt(plain[at:], data[at:])
	}
	return plain, nil
}

// distributionKey takes the key out of its block, which is masked with runs
// drawn from the rand function of Microsoft's C library.
func distributionKey(block [keyBlockSize]byte) []byte {
	const seedSize = 4
	state := le.Uint32(block[:])
	random := func() byte {
		state = state*214013 + 2531011
		return byte(state >> 16)
	}
	var mask, run byte
	for i := range block {
		if run == 0 {
			mask = random()
			run = random()&15 + 1
		}
		if run--; i >= seedSize {
			block[i] ^= mask
		}
	}
	return block[seedSize+block[0]&15:][:16]
}
