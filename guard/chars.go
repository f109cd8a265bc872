package guard

import (
	"strings"
	"unicode/utf8"
)

// invisible is what fold makes of a character that takes no room.
const invisible = '\u200b'

// fold maps the look-alikes of an ASCII character to it.
func fold(r rune) rune {
	if r < 0xA0 || isHangul(r) {
		return r
	}
	return foldRare(r)
}

func foldRare(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case '‐' <= r && r <= '―':
		return '-'
	case '\u2000' <= r && r <= '\u200a':
		return ' '
	case '\u200b' <= r && r <= '\u200f':
		return invisible
	case '𝟎' <= r && r <= '𝟿':
		return '0' + (r-'𝟎')%10
	}
	switch r {
	case 'ㅡ', '−', 'ー', '─', '━', '﹣', '﹘', '⁃':
		return '-'
	case '\u00a0', '\u202f', '\u3000', '\u3164':
		return ' '
	case '·', 'ㆍ', '・', '•', '‧', '․':
		return '.'
	case '∼', '〜':
		return '~'
	case '‘', '’':
		return '\''
	case '“', '”', '「', '」':
		return '"'
	case '\u00ad', '\u2060', '\ufeff', '\ufe0f', '\u20e3':
		return invisible
	}
	return r
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLatin(r rune) bool  { return 'a' <= r|0x20 && r|0x20 <= 'z' }
func isAlnum(r rune) bool  { return isDigit(r) || isLatin(r) }
func isHangul(r rune) bool { return '가' <= r && r <= '힣' }

func lower(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r | 0x20
	}
	return r
}

// spelled returns the ASCII digit that a syllable names, or 0.
func spelled(r rune) byte {
	switch r {
	case '공', '영', '빵':
		return '0'
	case '일':
		return '1'
	case '이':
		return '2'
	case '삼':
		return '3'
	case '사':
		return '4'
	case '오':
		return '5'
	case '육', '륙':
		return '6'
	case '칠':
		return '7'
	case '팔':
		return '8'
	case '구':
		return '9'
	}
	return 0
}

// after returns the folded character at i and where it ends, or 0 at the end.
func after(text string, i int) (rune, int) {
	if i >= len(text) {
		return 0, i
	}
	if c := text[i]; c < utf8.RuneSelf {
		return rune(c), i + 1
	}
	if r := hangulAt(text, i); r != 0 {
		return r, i + len("가")
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return fold(r), i + size
}

// hangulAt returns the syllable at i, or 0. It is the decoder's common case,
// small enough to be inlined.
func hangulAt(text string, i int) rune {
	if i+2 >= len(text) {
		return 0
	}
	b := rune(text[i])<<16 | rune(text[i+1])<<8 | rune(text[i+2])
	if r := b>>4&0xF000 | b>>2&0xFC0 | b&0x3F; b&0xF0C0C0 == 0xE08080 && '가' <= r && r <= '힣' {
		return r
	}
	return 0
}

// before returns the folded character that ends at i and where it starts, or 0
// at the start.
func before(text string, i int) (rune, int) {
	if i <= 0 {
		return 0, i
	}
	if c := text[i-1]; c < utf8.RuneSelf {
		return rune(c), i - 1
	}
	if start := i - len("가"); start >= 0 {
		if r := hangulAt(text, start); r != 0 {
			return r, start
		}
	}
	r, size := utf8.DecodeLastRuneInString(text[:i])
	return fold(r), i - size
}

func charAt(text string, i int) rune {
	r, _ := after(text, i)
	return r
}

func charBefore(text string, i int) rune {
	r, _ := before(text, i)
	return r
}

// skip returns the end of the characters from i that pass, at most limit of them.
func skip(text string, i, limit int, pass func(rune) bool) int {
	for ; limit > 0; limit-- {
		r, next := after(text, i)
		if next == i || !pass(r) {
			break
		}
		i = next
	}
	return i
}

// skipBack is like skip, towards the start.
func skipBack(text string, i, limit int, pass func(rune) bool) int {
	for ; limit > 0; limit-- {
		r, prev := before(text, i)
		if prev == i || !pass(r) {
			break
		}
		i = prev
	}
	return i
}

func isSpace(r rune) bool  { return r == ' ' || r == '\t' || r == invisible }
func isLetter(r rune) bool { return isHangul(r) || isLatin(r) }

// isMask reports whether people write r in place of a hidden character.
func isMask(r rune) bool {
	switch r {
	case '*', '#', 'x', 'X', 'O', '●', '○', '◯', '■', '□', '×', '★', '☆':
		return true
	}
	return false
}

func oneOf(r rune, set string) bool { return strings.ContainsRune(set, r) }

// startsWithAny reports whether s starts with one of the words.
func startsWithAny(s string, words ...string) bool {
	for _, word := range words {
		if strings.HasPrefix(s, word) {
			return true
		}
	}
	return false
}

// counted reports whether a unit stands at i, which makes the number before it
// an amount, a count or a time.
func counted(text string, i int) bool {
	spaced := skip(text, i, 1, isSpace)
	r, next := after(text, spaced)
	switch {
	case r == '%':
		return true
	case isLatin(r):
		end := skip(text, spaced, 6, isLatin)
		switch strings.ToLower(text[spaced:end]) {
		case "krw", "usd", "won", "bytes", "byte", "ms", "km", "kg":
			return true
		}
		return false
	case !isHangul(r), r == '로', r == '이', r == '입', r == '으': // the usual particles
		return false
	case startsWithAny(text[spaced:], "달러", "바이트", "포인트", "자리", "글자", "마리", "시간", "개월", "단계", "번째"):
		return true
	case spaced == i:
		return oneOf(r, "원만천억조건회점개명년월시분초장배차위살평톤엔") || r == '일' && !isHangul(charAt(text, next))
	}
	// After a space, the syllable may as well start a name: 원빈, 개인, 회사.
	following := charAt(text, next)
	return oneOf(r, "원건회개명") && (!isHangul(following) || oneOf(following, "이을은의입으에")) || startsWithAny(text[spaced:], "만원", "천원")
}

// containsAny reports whether s holds one of the words.
func containsAny(s string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(s, word) {
			return true
		}
	}
	return false
}
