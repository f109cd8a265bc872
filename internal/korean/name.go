package korean

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/lazy"
)

const surnames = "김이박최정강조윤장임한오서신권황안송류유전홍고문양손배백허남심노하곽성차주우구나민진지엄채원천방공현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예경봉사부가복태목형피두감음빈동온호범좌팽승간상시갈단견당화창옹묵봉계"

var (
	longSurnames        = []string{"남궁", "황보", "제갈", "사공", "선우", "서문", "독고", "동방"}
	organisationPattern = lazy.Regexp(`\([주유사재합]\)|㈜|[식한자명]회사|협동조합|(?:[사재]단|학교|의료|복지|회사|조합|법무|회계|세무|특허|노무)법인|(?i:\b(?:inc|ltd|llc|corp|gmbh|co)\b)|` +
		`\S{2}(?:[구시군도육찰]청|학교|대학|공사|공단|재단|협회|조합|센터|[병의학]원|(?:연구|진흥|교육|평가|기술|개발)원|연구소|사업소|사무소|위원회|협력단|(?:복지|도서|박물|미술)관|어린이집|유치원|은행|상사|상회|산업|건설|전자|물산)$`)
)

// IsHangul reports whether r is a Hangul syllable.
func IsHangul(r rune) bool { return r >= '가' && r <= '힣' }

// LooksLikePerson reports whether text has the form of a Korean name. Many
// common nouns have it too, so it can only support other evidence.
func LooksLikePerson(text string) bool {
	surname, given, ok := SplitName(text)
	if !ok || !AllHangul(text) || text == "목요일" || text == "금요일" {
		return false
	}
	return len([]rune(given)) == 2 && (strings.Contains(surnames, surname) || slices.Contains(longSurnames, surname)) ||
		len([]rune(given)) == 1 && slices.Contains(longSurnames, surname)
}

// LooksLikeOrganisation reports whether text names a company or an institution.
func LooksLikeOrganisation(text string) bool {
	return len(text) < 100 && organisationPattern().MatchString(text)
}

// SplitName parts a surname from the given name. A name in Latin letters is
// taken to have its surname first, as in a Korean passport.
func SplitName(name string) (surname, given string, ok bool) {
	name = strings.TrimSpace(name)
	if surname, given, ok = strings.Cut(name, " "); ok {
		return strings.TrimSuffix(surname, ","), strings.TrimSpace(given), true
	}
	letters := []rune(name)
	if len(letters) < 2 || len(letters) > 5 || letters[0] < 0x2E80 {
		return "", "", false
	}
	if len(letters) > 2 && slices.Contains(longSurnames, string(letters[:2])) {
		return string(letters[:2]), string(letters[2:]), true
	}
	return string(letters[:1]), string(letters[1:]), true
}
