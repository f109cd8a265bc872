// Gen writes the example form, 참가신청서.hwpx.
//
// It shares no code with package hwp, so the example also tests that package
// on a file that it did not write.
package main

import (
	"log"
	"os"
)

//go:generate go run . ../참가신청서.hwpx

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gen OUTPUT")
	}
	data, err := pack(application())
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], data, 0o644); err != nil {
		log.Fatal(err)
	}
}
