package guard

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
