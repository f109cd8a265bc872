// Importer stands for a user's program: tools/release/try builds it as a module of its own.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
)

func main() {
	data, err := seogi.ReadData("회사.yaml")
	if err != nil {
		log.Fatal(err)
	}
	result, err := seogi.FillFile(context.Background(), "참가신청서.hwpx", "참가신청서-작성.hwpx", data, nil)
	if err != nil {
		log.Fatal(err)
	}
	filled, err := hwp.Open(result.Report.Output)
	if err != nil {
		log.Fatal(err)
	}
	personal := 0
	for _, place := range filled.Places() {
		personal += len(guard.Scan(place.Text()))
	}
	fmt.Println(result.Report.Success, "values written;", personal, "are personal")
}
