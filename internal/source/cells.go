package source

import "errors"

// A SheetRow is one row of a worksheet, as a spreadsheet shows it.
type SheetRow struct {
	Sheet  string
	Number int // counted from 1
	Cells  []string
}

// Address returns the address of one of the row's cells, such as B12.
func (r SheetRow) Address(column int) string { return position{r.Number, column}.String() }

// EachRow shows visit every row of an XLSX workbook that holds anything, those
// of hidden sheets included, without asking what the rows mean.
func EachRow(name string, data []byte, visit func(SheetRow)) error {
	parts, err := unzip(data)
	var sheets []*sheet
	if err == nil {
		sheets, err = (&xlsxReader{parts: parts, limit: forBatch.workbook, hidden: true}).sheets()
	}
	if err != nil {
		e, worded := errors.AsType[*Error](err)
		if !worded {
			e = &Error{problem: damagedWorkbook, cause: err}
		}
		e.File = name
		return e
	}
	for _, s := range sheets {
		for _, r := range s.rows {
			visit(SheetRow{s.name, r.number, r.cells()})
		}
	}
	return nil
}
