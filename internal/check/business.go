package check

import (
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

var (
	digitRun       = lazy.Regexp(`\d+(?:\s?-\s?\d+)*`)
	businessNumber = lazy.Regexp(`^\d{3}-\d\d-\d{5}$`)
	businessLabel  = lazy.Regexp(`사업자(?:등록)?번호$`)
	accountLabel   = lazy.Regexp(`계좌|은행|예금|농협`)
	numberBox      = lazy.Regexp(`^[\d\s-]+$`)
)

// findWrongBusinessNumbers checks every number that is spelt like a business
// registration number, or that stands after such a label, in one box or many.
func (c *checker) findWrongBusinessNumbers() {
	for _, place := range c.places {
		text, label := place.Text(), ""
		cell, inTable := place.(*hwp.Cell)
		if inTable && leftOf(cell) != nil {
			label = leftOf(cell).Text()
			if businessLabel().MatchString(korean.Letters(label)) && numberBox().MatchString(text) {
				text = joinBoxes(cell)
			}
		}
		for _, at := range digitRun().FindAllStringIndex(text, -1) {
			number := strings.ReplaceAll(text[at[0]:at[1]], " ", "")
			digits := strings.ReplaceAll(number, "-", "")
			before := label + text[strings.LastIndex(text[:at[0]], "\n")+1:at[0]]
			labelled := businessLabel().MatchString(korean.Letters(before))
			spelt := businessNumber().MatchString(number) && !accountLabel().MatchString(before)
			if (spelt || labelled && len(digits) == 10) && !hasCheckDigit(digits) && !c.reported(place.Address(), "sample-text") {
				c.report(place.Address(), Finding{Code: "business-number", Sure: true, Text: number, Message: c.Text(
					"the check digit of this business number is wrong", "사업자등록번호의 검증 숫자가 맞지 않습니다")})
			}
		}
	}
}

// joinBoxes returns the digits of a cell and of those that continue it.
func joinBoxes(cell *hwp.Cell) string {
	var number string
	for ; cell != nil && numberBox().MatchString(cell.Text()) && len(korean.Letters(number)) < 10; cell = rightOf(cell) {
		number += strings.TrimSpace(cell.Text())
	}
	return number
}

// hasCheckDigit applies the National Tax Service's rule to ten digits.
func hasCheckDigit(digits string) bool {
	sum := int(digits[8]-'0') * 5 / 10
	for i, weight := range [10]int{1, 3, 7, 1, 3, 7, 1, 3, 5, 1} {
		sum += int(digits[i]-'0') * weight
	}
	return sum%10 == 0
}
