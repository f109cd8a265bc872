package hwp_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/seogi/seogi/hwp"
)

const exampleForm = "../examples/참가신청서.hwpx"

// Write into the cell beside a label, and read the result back.
func Example() {
	doc, err := hwp.Open(exampleForm)
	if err != nil {
		log.Fatal(err)
	}
	table := doc.Tables()[1]
	for _, label := range table.Cells() {
		if label.Text() == "사업자등록번호" {
			if err := table.At(label.Row(), label.Col()+label.ColSpan()).SetText("123-45-67890"); err != nil {
				log.Fatal(err)
			}
		}
	}
	filled, err := doc.Bytes() // or doc.Save(path)
	if err != nil {
		log.Fatal(err)
	}

	if doc, err = hwp.Parse(filled); err != nil {
		log.Fatal(err)
	}
	place, err := doc.Place("t1:C2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Format(), place.Text())
	// Output: hwpx 123-45-67890
}

// Tick a box that is typed as a character, in bold.
func ExampleParagraph_Replace() {
	doc, err := hwp.Open(exampleForm)
	if err != nil {
		log.Fatal(err)
	}
	p := doc.Tables()[2].At(0, 1).Paragraphs()[0]
	start := strings.Index(p.Text(), "□")
	shape := p.ShapeAt(start)
	shape.Bold = true
	if err := p.Replace(start, start+len("□"), "■", hwp.WithShape(shape)); err != nil {
		log.Fatal(err)
	}
	first := p.Runs()[0]
	fmt.Println(p.Text()[first.Start:first.End], first.Shape.Bold)
	// Output: ■ true
}

func ExampleField_Fill() {
	doc, err := hwp.Open(exampleForm)
	if err != nil {
		log.Fatal(err)
	}
	field := doc.Fields()[0]
	if err := field.Fill("가나다 정밀"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(field.Text(), field.Filled())
	// Output: 가나다 정밀 true
}

// Add a row to the end of a list.
func ExampleTable_CloneRow() {
	doc, err := hwp.Open(exampleForm)
	if err != nil {
		log.Fatal(err)
	}
	table := doc.Tables()[3]
	if err := table.CloneRow(table.Rows()-1, 1); err != nil {
		log.Fatal(err)
	}
	number := table.At(table.Rows()-1, 0)
	if err := number.SetText("4"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(number.Address(), number.Text())
	// Output: t3:A5 4
}

func ExampleFileError() {
	_, err := hwp.Parse([]byte("%PDF-1.7"))
	if e, ok := errors.AsType[*hwp.FileError](err); ok && e.Kind == hwp.PDF {
		fmt.Println(e)
	}
	// Output: the file is a PDF: get the HWP or HWPX version of the form
}

func ExampleClean() {
	clean, dropped := hwp.Clean("one\r\ntwo\x01")
	fmt.Printf("%q %U\n", clean, dropped)
	// Output: "one\ntwo" [U+0001]
}
