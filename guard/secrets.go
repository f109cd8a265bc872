package guard

import (
	"strings"
	"unicode/utf8"
)

const longestSecret = 4096

// secrets finds passwords, one-time codes and keys, which only a label gives away.
func (s *scanner) secrets() {
	for i := 0; i < len(s.text); {
		r, next := after(s.text, i)
		if s.stops.starts(r) {
			if c, end := s.stops.match(s.text, i, after); cuePassword <= c && c <= cueKey && charAt(s.text, end) != '호' { // 예비번호 is no 비번
				next = s.secret(c, i, end)
			}
		}
		i = next
	}
}

// A lead-in is what lies between a secret's label and a word that may be it.
type leadIn struct {
	assigned bool // a colon, an equals sign, a topic particle or a quotation mark
	quote    rune // that would close the value
	letters  int  // of other words
}

// secret looks for the value of the label at text[start:end], and returns where
// to go on.
func (s *scanner) secret(c cue, start, end int) int {
	t := [...]Type{cuePassword: Password, cueCVC: Password, cueOTP: OTP, cueKey: APIKey}[c]
	var lead leadIn
	for i, steps := s.skipNote(end), 0; i < len(s.text) && lead.letters <= 10 && steps < 32; steps++ {
		r, next := after(s.text, i)
		switch {
		case r == ':' || r == '=':
			lead.assigned, lead.quote = true, 0
		case r == '"' || r == '\'' || r == '`':
			if i > end { // else it closes a quoted label
				lead.assigned, lead.quote = true, r
			}
		case r == '\n' && lead.letters > 0, r == '[' && isToken(s.text[i:]):
			steps = mostSteps
		case isHangul(r) && lead.quote == 0 && !s.spellsCode(i):
			if oneOf(r, "은는이가") && i == end {
				lead.assigned = true
			} else if !oneOf(r, "번호코드") {
				lead.letters++
			}
		case isHangul(r) || isPrintable(r) && !oneOf(r, "[(<>),.-?/|"):
			valueEnd := s.secretEnd(i, lead.quote)
			if valueEnd > i && s.isSecret(c, i, valueEnd, lead) {
				s.report(t, i, valueEnd, lead.letters == 0)
				return valueEnd
			}
			word := s.text[i:valueEnd]
			if len(word) > 8 || lead.assigned && lead.letters == 0 && !counted(s.text, valueEnd) {
				return max(end, valueEnd-len("password")) // what was read may end in a label
			}
			if oneOfWords(word, "is", "was") {
				lead.assigned = lead.assigned || c != cuePassword
			} else if !oneOfWords(word, "code", "number", "no") {
				lead.letters += len(word)
			}
			next, lead.quote = max(next, valueEnd), 0
		}
		i = next
	}
	if c == cueOTP {
		s.codeBefore(start)
	}
	return end
}

// skipNote passes a note after a label, such as (4자리).
func (s *scanner) skipNote(i int) int {
	open := skip(s.text, i, 1, isSpace)
	if charAt(s.text, open) != '(' {
		return i
	}
	end := skip(s.text, open, 24, func(r rune) bool { return r != ')' })
	if r, next := after(s.text, end); r == ')' && strings.ContainsFunc(s.text[open:end], isHangul) {
		return next
	}
	return i
}

// spellsCode reports whether four or more digits are spelled out at i.
func (s *scanner) spellsCode(i int) bool {
	return skip(s.text, i, 4, func(r rune) bool { return spelled(r) != 0 })-i == len("일이삼사")
}

// secretEnd returns the end of the word at start, less the sentence's punctuation.
func (s *scanner) secretEnd(start int, quote rune) int {
	if quote != 0 {
		if end := skip(s.text, start, longestSecret, func(r rune) bool { return r != quote && r != '\n' }); charAt(s.text, end) == quote {
			return end
		}
	}
	if s.spellsCode(start) {
		return skip(s.text, start, 8, func(r rune) bool { return spelled(r) != 0 })
	}
	end := skip(s.text, start, longestSecret, func(r rune) bool { return isPrintable(r) && !oneOf(r, "\"'`[]()<>") })
	end = max(start, skipBack(s.text, end, 8, func(r rune) bool { return oneOf(r, ".,;:?~") }))
	// A code is often shown in two halves.
	if second := skip(s.text, end+1, 4, isDigit); end-start == 3 && skip(s.text, start, 3, isDigit) == end && charAt(s.text, end) == ' ' && second == end+4 {
		return second
	}
	return end
}

func (s *scanner) isSecret(c cue, start, end int, lead leadIn) bool {
	value := s.text[start:end]
	var digits, letters, masks, length int
	for _, r := range value {
		length++
		switch r = fold(r); {
		case digitOf(r) != 0:
			digits++
		case isMask(r) && r != '#':
			masks++
		case isLetter(r):
			letters++
		}
	}
	if masks >= 3 && masks*2 >= length || isPlaceholder(value) || charAt(s.text, end) == '(' && digits == 0 {
		return false
	}
	if letters == 0 && (counted(s.text, end) || isPublicNumber(value)) {
		return false
	}
	switch c {
	case cueCVC:
		return digits == length && (digits == 3 || digits == 4) && lead.letters <= 3
	case cueOTP:
		return 4 <= digits && digits <= 8 && length <= digits+1 && (lead.letters <= 3 || digits == 6) ||
			lead.letters == 0 && digits >= 2 && length == digits+letters && 6 <= length && length <= 8
	case cueKey:
		return length >= 12 && digits > 0 && letters > 0 && lead.letters <= 6 && !strings.ContainsFunc(value, isHangul) && !strings.Contains(value, " ")
	}
	switch {
	case length < 4 || digits+letters == 0 || strings.Contains(value, "@") && strings.Contains(value, ".co"):
		return false
	case lead.letters > 0:
		// Other words came between, so the sentence must say that this is it.
		told := startsWithAny(s.text[skip(s.text, end, 1, isSpace):], "로", "으로", "이야", "야", "입니다", "이에요", "예요", "임", "이고", "누르")
		return digits > 0 && (told || lead.assigned || lead.letters <= 4 && (end == len(s.text) || letters > 0 && length >= 8))
	case digits > 0:
		return true
	}
	return lead.assigned && (lead.quote != 0 && !strings.Contains(value, " ") || length >= 6 && utf8.RuneCountInString(value) == len(value))
}

// isPlaceholder reports whether a value only stands in for a secret, or tells
// where one is.
func isPlaceholder(value string) bool {
	return startsWithAny(value, "${", "{{", "$(", "http://", "https://", "www.", "os.", "process.env", "YOUR_", "your_", "your-") ||
		value[0] == '$' && value == strings.ToUpper(value) && !strings.ContainsAny(value, "0123456789") ||
		oneOfWords(value, "string", "required", "password", "undefined", "optional", "hidden", "비밀번호")
}

// isPublicNumber reports whether digits are a date or a telephone number, which
// often follow talk of a password.
func isPublicNumber(value string) bool {
	separators := strings.Count(value, "-") + strings.Count(value, ".") + strings.Count(value, "/") + strings.Count(value, ":")
	return separators >= 2 || separators == 1 && (len(value) <= 5 || len(value) == 9 && value[0] == '1') || len(value) == 11 && strings.HasPrefix(value, "010")
}

// codeBefore finds a code that comes before its label: [482913] 인증번호입니다.
func (s *scanner) codeBefore(label int) {
	end := skipBack(s.text, label, 20, func(r rune) bool { return !isDigit(r) && r != '\n' })
	start := skipBack(s.text, end, 7, isDigit)
	if left := charBefore(s.text, start); end-start == 6 && !counted(s.text, end) && !isAlnum(left) && !oneOf(left, ",.") && charAt(s.text, end) != '-' {
		s.report(OTP, start, end, false)
	}
}

// keys finds the keys that their issuers mark with a prefix.
func (s *scanner) keys() {
	inKey := func(r rune) bool { return isAlnum(r) || r == '_' || r == '-' || r == '.' }
	for i := 0; i < len(s.text); {
		end := skip(s.text, i, len(s.text), inKey)
		if end == i {
			_, i = after(s.text, i)
			continue
		}
		if pem, ok := privateKey(s.text[i:]); ok {
			end = i + pem
			s.report(APIKey, i, end, true)
		} else if word := strings.TrimRight(s.text[i:end], "."); isKey(word) {
			s.report(APIKey, i, i+len(word), true)
		}
		i = end
	}
}

func isKey(word string) bool {
	if len(word) < shortestKey || utf8.RuneCountInString(word) != len(word) {
		return false
	}
	if startsWithAny(word, "AKIA", "ASIA") {
		return len(word) == 20 && word == strings.ToUpper(word)
	}
	return strings.ContainsAny(word, "0123456789") && (strings.HasPrefix(word, "eyJ") && strings.Count(word, ".") == 2 ||
		startsWithAny(word, "sk-", "sk_live_", "sk_test_", "rk_live_", "live_sk_", "test_sk_", "ghp_", "gho_", "ghs_", "ghu_",
			"github_pat_", "glpat-", "xoxb-", "xoxp-", "xapp-", "AIza", "ya29.", "hf_", "npm_"))
}

// privateKey measures the PEM block of a private key that starts text.
func privateKey(text string) (int, bool) {
	const opening, closing = "-----BEGIN ", "PRIVATE KEY-----"
	if !strings.HasPrefix(text, opening) {
		return 0, false
	}
	header := strings.Index(text[:min(len(text), 48)], closing)
	if header < 0 {
		return 0, false
	}
	body := header + len(closing)
	end := skip(text, body, len(text), func(r rune) bool { return isAlnum(r) || oneOf(r, "+/=\r\n\\ ") })
	if skip(text, skip(text, body, 4, func(r rune) bool { return !isAlnum(r) }), shortestKey, isPrintable) < body+shortestKey {
		return 0, false
	}
	if footer := strings.Index(text[end:min(len(text), end+48)], closing); footer >= 0 {
		end += footer + len(closing)
	}
	return end, true
}
