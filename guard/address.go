package guard

import "strings"

// addresses finds street addresses. The anchor is a number after the name of a
// road or a neighbourhood; a place name alone is no address.
func (s *scanner) addresses() {
	for i := 0; i < len(s.text); {
		r, next := after(s.text, i)
		if endsStreet(r) {
			if digit := skip(s.text, next, 1, isSpace); isDigit(charAt(s.text, digit)) {
				next = max(next, s.address(next, digit))
			}
		}
		i = next
	}
}

// address reads outwards from a street name that ends at nameEnd and the number
// after it. It returns the address's end, or 0.
func (s *scanner) address(nameEnd, digit int) int {
	start := skipBack(s.text, nameEnd, 24, inPlaceName)
	name := s.text[start:nameEnd]
	if name == "산" { // a lot on a hill
		nameEnd = skipBack(s.text, start, 1, isSpace)
		start = skipBack(s.text, nameEnd, 24, inPlaceName)
		name = s.text[start:nameEnd]
	}
	if isDigit(charAt(s.text, start)) && strings.HasSuffix(name, "동") {
		return s.flat(start)
	}
	if len(name) < len("종로") || strings.HasSuffix(name, "으로") || !oneOf(charBefore(s.text, nameEnd), "로길동리") {
		return 0
	}

	// A side street has a number of its own: 중앙로 12번길 34, 을지로3가 5.
	end := skip(s.text, digit, 5, isDigit)
	if side := wordAt(s.text, end, "번길", "번안길", "길", "가길", "나길", "가"); side != "" {
		digit = skip(s.text, end+len(side), 1, isSpace)
		if end = skip(s.text, digit, 5, isDigit); end == digit {
			return 0
		}
	}
	if r, next := after(s.text, end); r == '-' && isDigit(charAt(s.text, next)) {
		end = skip(s.text, next, 4, isDigit)
	}
	if r, next := after(s.text, end); isAlnum(r) || oneOf(r, "-:.,") && isDigit(charAt(s.text, next)) && r != ',' ||
		counted(s.text, end) || r == '번' && charAt(s.text, next) != '지' || oneOf(r, "호층") {
		return 0
	}
	end += len(wordAt(s.text, end, "번지"))

	first, sure := s.districtBefore(start)
	detail := s.detail(end)
	if first == start && (detail == end || len(name) < len("세종로")) && !containsAny(s.text[max(start-24, 0):start], "주소", "배송지", "거주지", "소재지") {
		return 0
	}
	s.report(Address, first, detail, sure)
	return detail
}

func inPlaceName(r rune) bool { return isHangul(r) || isDigit(r) }

// districtBefore returns where the names of province, city and district start
// that stand before a street, and whether there are two or more.
func (s *scanner) districtBefore(street int) (start int, sure bool) {
	start, names := street, 0
	for i, words := street, 0; words < 5; words++ {
		end := skipBack(s.text, i, 2, isSpace)
		if i = skipBack(s.text, end, 16, isHangul); i == end {
			break
		}
		word := s.text[i:end]
		if at, ok := s.placeIn(word); ok {
			if start, names = i+at, names+1; at > 0 {
				break
			}
		} else if names > 0 || !oneOf(charBefore(s.text, end), "읍면동") {
			break
		}
	}
	return start, names >= 2
}

// placeIn reports whether a word is the name of a place, or ends in that of a
// province, and where the name starts.
func (s *scanner) placeIn(word string) (int, bool) {
	if _, ok := s.places[word]; ok && len(word) > len("중") {
		return 0, true
	}
	for _, ending := range [...]string{"특별자치시", "특별자치도", "특별시", "광역시", "특례시", "시", "도", "군", "구"} {
		if name, ok := strings.CutSuffix(word, ending); ok {
			if _, ok := s.places[name]; ok {
				return 0, true
			}
			if at := len(name) - len("서울"); at > 0 && s.places[name[at:]] {
				return at, true
			}
		}
	}
	return 0, false
}

// detail returns the end of the building, floor and flat that follow a street
// number at end.
func (s *scanner) detail(end int) int {
	for i, names := end, 0; names <= 2; {
		start := skip(s.text, i, 2, func(r rune) bool { return r == ' ' || r == ',' })
		if start == i || start-end > 64 {
			break
		}
		if unit := s.unit(start); unit > start {
			i, end = unit, unit
			if charBefore(s.text, unit) == '호' {
				break
			}
			continue
		}
		i = skip(s.text, start, 16, func(r rune) bool { return isLetter(r) || isDigit(r) || r == '(' || r == ')' })
		names++
	}
	return end
}

// unit returns the end of a block, floor or flat at start, such as 101동.
func (s *scanner) unit(start int) int {
	i := skip(s.text, start, 1, isLatin)
	end := skip(s.text, i, 4, isDigit)
	if r, next := after(s.text, end); end > start && (r == '동' || end > i && oneOf(r, "층호")) && charAt(s.text, next) != '선' {
		return next
	}
	return start
}

// flat reports a block and flat at start, with the estate's name before them:
// 한빛아파트 101동 1203호.
func (s *scanner) flat(start int) int {
	room := skip(s.text, s.unit(start), 1, isSpace)
	end := s.unit(room)
	nameEnd := skipBack(s.text, start, 1, isSpace)
	name := skipBack(s.text, nameEnd, 16, inPlaceName)
	if end == room || charBefore(s.text, end) != '호' ||
		!containsAny(s.text[name:nameEnd], "아파트", "빌라", "맨션", "타운", "마을", "단지", "오피스텔", "자이", "래미안", "푸르지오", "힐스테이트", "캐슬", "파크") {
		return 0
	}
	first, sure := s.districtBefore(name)
	s.report(Address, first, end, sure)
	return end
}
