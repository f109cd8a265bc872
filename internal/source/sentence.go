package source

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

const (
	datePattern   = `\d{4} ?(?:년 ?\d\d?월(?: ?\d\d?일)?|[./-] ?\d\d?[./-] ?\d\d?)`
	regionPattern = `(?:서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|충청?[남북]|전라?[남북]|경상?[남북]|제주)`
	// A street and number, then any building, floor, unit and district in brackets.
	addressPattern = regionPattern + `\S*(?: \S+[시군구읍면]){0,3} \S+(?:[로길동리]|\d가)(?: \d+번?길)? \d+(?:-\d+)?(?:번지)?` +
		`(?:,? (?:(?:[^\s,.]+ ){0,2}?(?:지하 ?)?[A-Z]?\d[\d-]*[층동호]|[^\s,.]+(?:빌딩|타워|센터|아파트)|[A-Z가-힣]동 \d+호))*(?: ?\([^()\d]*[동리][^()]*\))?`
)

var (
	shapedValue = lazy.Regexp(strings.Join([]string{
		`[\w.+-]+@[\w.-]+\.[a-zA-Z]+`,
		`(?:https?://|www\.)[!-'*-~]*[\w/]`,
		addressPattern,
		datePattern + `(?: \d\d?:\d\d)?(?:\.? ?~ ?` + datePattern + `)?`,
		`(?:\d[\d,.]*(?: ?[조억만천백])* ?)+원`,
		`(?:\+82[- ]?|\(0\d\d?\) ?|0\d\d?\) ?)?\d[\d*]*(?:[-.]\d[\d*]*)*`,
	}, "|"))
	sentenceEnd = lazy.Regexp(`([가-힣)][.!?])\s+`)
	clauseEnd   = lazy.Regexp(`[,;/]|[고며] `)
	particle    = lazy.Regexp(`(은|는|이|가|의|을|를|도|으로|로|에서|에)$`)
	// A value in such a sentence may be one that no longer holds, or a limit.
	hedge = lazy.Regexp(`아니|아닙|아닌|아님|말고|않|예전|이전|종전|기존|옛|과거|였|이었|바뀌|바뀐|변경|이상|이하|미만|초과|최대|최소|\?`)
	// "…에 설립했습니다" names the date before it.
	event = lazy.Regexp(`^\.?에? ([가-힣]{2})(?:했|하였|한|됐|되었|된|함|$|[.,])`)
)

// plainNames are the keys of the shapes that say by themselves what they are.
var plainNames = map[korean.Shape]string{
	korean.ShapeMobile:         "휴대전화",
	korean.ShapePhone:          "전화",
	korean.ShapeEmail:          "이메일",
	korean.ShapeURL:            "홈페이지",
	korean.ShapeBusinessNumber: "사업자등록번호",
	korean.ShapeAddress:        "주소",
}

// readProse adds the values that sentences hold to their groups, and clears the
// text of each line that holds nothing else. Where a key would get two values,
// no sentence gives it one.
func readProse(lines []prose) {
	type slot struct {
		in  *node
		key string
	}
	values := make(map[slot][]string)
	found := make([][]*node, len(lines))
	complete := make([]bool, len(lines))
	listed := make(map[*node]bool)
	for i, p := range lines {
		if p.in == nil {
			continue
		}
		found[i], complete[i] = readLine(p.line)
		members := found[i]
		if !listed[p.in] {
			members, listed[p.in] = slices.Concat(members, p.in.children), true
		}
		for _, n := range members {
			values[slot{p.in, n.name}] = slices.Compact(append(values[slot{p.in, n.name}], n.text))
		}
	}
	for i, p := range lines {
		for _, n := range found[i] {
			if len(values[slot{p.in, n.name}]) > 1 {
				complete[i] = false
			} else if !slices.ContainsFunc(p.in.children, func(m *node) bool { return m.name == n.name }) {
				p.in.children = append(p.in.children, n)
			}
		}
		if complete[i] {
			lines[i].line.text = ""
		}
	}
}

// readLine returns the labelled values of a line, and whether each clause gave one.
func readLine(line noteLine) (found []*node, complete bool) {
	complete = true
	for text := range strings.SplitSeq(sentenceEnd().ReplaceAllString(line.text, "$1\n"), "\n") {
		if hedge().MatchString(text) {
			complete = false
			continue
		}
		names, party, text := cutNames(text, line.number) // the party is whom the sentence is about
		if found = append(found, names...); text == "" {
			continue
		}
		end := 0
		for _, at := range shapedValue().FindAllStringIndex(text, -1) {
			value := text[at[0]:at[1]]
			shape := korean.ShapeOf(value)
			if shape == korean.ShapeProse { // too long to be told by its shape
				shape = korean.ShapeAddress
			}
			clauses := clauseEnd().Split(text[end:at[0]], -1)
			key := nameValue(shape, value, clauses[len(clauses)-1], text[at[1]:], &party)
			if key == "" {
				continue
			}
			complete = complete && !slices.ContainsFunc(clauses[:len(clauses)-1], saysMore)
			found, end = append(found, &node{line: line.number, name: key, text: value}), at[1]
		}
		complete = complete && end > 0 && !saysMore(strings.TrimPrefix(text[end:], "에 "))
	}
	return found, complete
}

// saysMore reports whether text is more than the ending of a clause.
func saysMore(text string) bool { return len(strings.Fields(text)) > 1 }

// nameValue returns the key of a value from the words around it, or "" if they
// do not say what it is. It notes in party whose value that is.
func nameValue(shape korean.Shape, value, before, after string, party *string) string {
	plain, speaks := plainNames[shape]
	isDate := shape == korean.ShapeDate || shape == korean.ShapePeriod
	isAmount := shape == korean.ShapeNumber && strings.HasSuffix(value, "원")
	words := labelWords(before)
	if match := event().FindStringSubmatch(after); shape == korean.ShapeDate && match != nil && isLabel(match[1]+"일") {
		return match[1] + "일"
	}
	label := strings.Join(words, " ")
	phrase := vocab.Default().Parse(label)
	if named := partyIn(before); named != "" {
		*party = named
	}
	namesValue := len(phrase) > 0 && phrase.Head().Class != vocab.Unknown && !phrase.Head().Class.IsParty()
	switch {
	case speaks && (!namesValue || !phrase.Head().Class.IsAttribute() && phrase.Head().Class != vocab.Generic):
		label = strings.TrimSpace(label + " " + plain)
	case !namesValue, !speaks && !isDate && !isAmount && shape != korean.ShapeRegistration && !phrase.Has("zip", "account"):
		return ""
	}
	if isDate || isAmount || *party == "" || strings.Contains(label, *party) {
		return label
	}
	return *party + " " + label
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t()[]:：", r) })
}

// bare returns a word without its particle. The 도 of 연도 is none.
func bare(word string) string {
	stem := particle().ReplaceAllString(word, "")
	if isLabel(word) && strings.HasSuffix(strings.ToLower(word), vocab.Default().Parse(word).Head().Text) {
		return word
	}
	if isLabel(stem) || len(stem) > len("가") {
		return stem
	}
	return word
}

// labelWords returns the noun phrase at the end of text, if it ends in a known word.
func labelWords(text string) []string {
	const maxWords = 4
	var label []string
	for _, word := range slices.Backward(splitWords(text)) {
		name := bare(word)
		if len(label) == 0 && slices.Contains([]string{"총", "약", "금"}, word) {
			continue
		}
		// A subject or an object further back belongs to the verb.
		startsAnew := len(label) > 0 && name != word && !strings.HasSuffix(word, "의")
		if startsAnew || len(label) == maxWords || slices.Contains([]string{"저희", "우리", "제", "그리고", "또", "또한", "및"}, word) ||
			len(label) == 0 && labelScore(name) <= likeNothing || strings.ContainsAny(word, ".!") {
			break
		}
		label = slices.Insert(label, 0, name)
	}
	return label
}

// partyIn returns the first word of text that says who someone is.
func partyIn(text string) string {
	for _, word := range splitWords(text) {
		if phrase := vocab.Default().Parse(bare(word)); len(phrase) > 0 && phrase.Head().Class.IsParty() && !phrase.HasClass(vocab.Unknown) {
			return bare(word)
		}
	}
	return ""
}
