package batch

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/seogi/seogi/internal/locale"
)

const (
	ledgerVersion = "1"
	// byteOrderMark makes Excel read the file as UTF-8.
	byteOrderMark = "\uFEFF"
)

// ledger lists each row's file and warnings as CSV.
func ledger(outcomes []Outcome, lang locale.Language) []byte {
	text := bytes.NewBufferString(byteOrderMark)
	w := csv.NewWriter(text)
	w.UseCRLF = true
	// Writes to a buffer do not fail.
	_ = w.Write(strings.Split(lang.Text("row,status,file,warnings,codes,ledger version", "행,상태,파일,주의할 점,코드,대장 버전"), ","))
	for _, outcome := range outcomes {
		var messages, codes []string
		for _, notice := range outcome.Notices {
			messages, codes = append(messages, notice.Message), append(codes, notice.Code)
		}
		_ = w.Write([]string{
			strconv.Itoa(outcome.Line), string(outcome.Status), asText(outcome.File),
			asText(strings.Join(messages, " / ")), asText(strings.Join(codes, " ")), ledgerVersion,
		})
	}
	w.Flush()
	return text.Bytes()
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r\n＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
