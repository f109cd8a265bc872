package guard

import "strings"

// emails finds addresses, also with the @ or the dots spelled out.
func (s *scanner) emails() {
	for i := 0; i < len(s.text); {
		if r := hangulAt(s.text, i); r != 0 && r != '골' {
			i += len("가")
			continue
		}
		r, next := after(s.text, i)
		if r == '@' {
			s.email(i, next, false)
		} else if s.stops.starts(r) && !isLatin(r) {
			if c, end := s.stops.match(s.text, i, after); c == cueAt {
				s.email(i, end, true)
			}
		}
		i = next
	}
}

// email reads outwards from an @ at text[at:atEnd].
func (s *scanner) email(at, atEnd int, spoken bool) {
	localEnd, domain := skipBack(s.text, at, 1, isSpace), skip(s.text, atEnd, 1, isSpace)
	start := skipBack(s.text, localEnd, 64, func(r rune) bool { return isAlnum(r) || oneOf(r, "._%+-") })
	start = skip(s.text[:localEnd], start, 64, func(r rune) bool { return !isAlnum(r) && r != '_' })
	if start == localEnd {
		return
	}
	if r, i := before(s.text, start); r == '*' && isAlnum(charBefore(s.text, skipBack(s.text, i, 64, isMask))) {
		return // masked in the middle
	}
	end, last := s.domain(domain)
	if end == domain {
		return
	}
	// With a space on one side only, it is more often a mention or a place.
	if !spoken && (localEnd < at) != (domain > atEnd) && !oneOfWords(last, "com", "net", "kr") {
		return
	}
	if oneOfWords(last, "png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css") || s.text[start:localEnd] == "git" {
		return
	}
	if r, colon := before(s.text, start); r == ':' && strings.Contains(s.text[skipBack(s.text, colon, 64, isPrintable):colon], "://") {
		s.report(Password, start, localEnd, true) // scheme://user:password@host
		return
	}
	s.report(Email, start, end, true)
}

// domain returns the end of the host name at start and its last part. Without
// one, the end is start.
func (s *scanner) domain(start int) (end int, last string) {
	for _, provider := range [...]string{"네이버", "지메일", "다음", "한메일", "네이트", "카카오"} {
		if rest, ok := strings.CutPrefix(s.text[start:], provider); ok {
			for _, ending := range [...]string{"닷컴", " 닷컴", "닷넷", " 닷넷", ".com", ".net", " 점 컴", "점컴"} {
				if strings.HasPrefix(rest, ending) {
					return start + len(provider) + len(ending), "com"
				}
			}
		}
	}
	end = start
	for i, parts := start, 0; parts < 8; parts++ {
		partEnd := skip(s.text, i, 63, func(r rune) bool { return isAlnum(r) || r == '-' })
		if partEnd == i {
			break
		}
		if letters := skip(s.text, i, 24, isLatin); parts > 0 && letters-i >= 2 && !isDigit(charAt(s.text, letters)) {
			end, last = letters, s.text[i:letters]
		}
		if r, next := after(s.text, partEnd); r == '.' {
			i = next
			continue
		}
		i = skip(s.text, partEnd, 1, isSpace)
		if startsWithAny(s.text[i:], "닷컴", "닷넷") {
			return i + len("닷컴"), "com"
		}
		dot := wordAt(s.text, i, "[dot]", "(dot)", "dot ", "[.]", "닷", "점", "쩜", ". ")
		if dot == "" {
			break
		}
		i = skip(s.text, i+len(dot), 1, isSpace)
	}
	return end, last
}

// wordAt returns the first of the words that stands at i, or "".
func wordAt(text string, i int, words ...string) string {
	for _, word := range words {
		if strings.HasPrefix(text[i:], word) {
			return word
		}
	}
	return ""
}

func oneOfWords(s string, words ...string) bool {
	for _, word := range words {
		if strings.EqualFold(s, word) {
			return true
		}
	}
	return false
}

func isPrintable(r rune) bool { return ' ' < r && r <= '~' }
