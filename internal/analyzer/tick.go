package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

var (
	boxMark          = pattern(`[□☐❏❑▢◻⬜\x{20DE}\x{F06F}\x{F0A8}]|[\[［]·{1,6}[\]］]`)
	rareMark         = pattern(`[❒◽🔲ㅁ]|\[\]|[〔【]·{1,4}[〕】]`)
	roundMark        = pattern(`[(（]·{1,7}[)）]`)
	stackedRoundMark = pattern(`(?m)[가-힣]·*\(·{1,5}\)·*$`)
	countedThing     = pattern(`^(?:통|부|매|개|명|건)(?:$|[^가-힣])`)
	measuredThing    = pattern(`^(?:일|원|세|년|개월|시간|회|%|㎡)(?:$|[^가-힣]|[에을간])`)
	spokenOf         = pattern(`^·?(?:[안내란칸]·?)?에(?:는|·)`) // [ ]에는 √표를 합니다
	circleMark       = pattern(`[○◯]`)
	optionEnd        = pattern(`·{3,}|·{2}[가-힣]{2}[가-힣 ]{0,10}[:：]|\t|[※*:：_]|[(\[]·*$|\(·{2,}|\([^)]*$|·/·*$`)
	optionStart      = pattern(`^.*(?:·{3,}|\t|[:：?,/]|다\.)`)
)

// findTicks adds the marks that can be ticked. Round brackets, circles and the rarer
// boxes have other uses, so they count only where a line has several, or they are stacked.
func (l *line) findTicks(stacked bool) {
	if !strings.ContainsAny(l.text, "□☐❏❑▢◻⬜\u20de\uf06f\uf0a8[［(（○◯❒◽🔲ㅁ〔【") {
		return
	}
	marks := boxMark().FindAllStringIndex(l.text, -1)
	if rare := rareMark().FindAllStringIndex(l.text, -1); len(marks) == 0 && len(rare) > 1 && rare[0][1] < rare[1][0] {
		marks = rare
	}
	isAlone := len(marks) == 1
	marks = slices.DeleteFunc(marks, func(mark []int) bool {
		before, after := strings.TrimSpace(l.text[:mark[0]]), l.text[mark[1]:]
		isCounted := countedThing().MatchString(after) && !strings.HasSuffix(before, "]여") || isAlone && measuredThing().MatchString(after)
		return l.text[mark[0]] == '[' && isCounted || spokenOf().MatchString(after)
	})
	round := slices.DeleteFunc(roundMark().FindAllStringIndex(l.text, -1), func(mark []int) bool {
		after := l.text[mark[1]:]
		return unitAtStart().MatchString(after) && !strings.HasPrefix(after, "일(") || strings.HasPrefix(strings.TrimSpace(after), "-")
	})
	if len(round) > 1 && l.holdValues(round) {
		round = nil
	}
	isBullet := len(marks) == 1 && len(round) > 1 && strings.HasPrefix(strings.TrimSpace(l.text), "□") && hasColon(l.text[:round[0][0]])
	if isBullet || len(marks) == 0 && (len(round) > 1 || stacked || len(round) == 1 && isAnswer(l.words()[:min(round[0][0], len(l.words()))])) {
		marks = round
	}
	circles := circleMark().FindAllStringIndex(l.text, -1)
	if len(marks) == 0 && len(circles) > 1 && len(l.sites) == 0 && !strings.Contains(l.text[circles[0][0]:], ":") {
		marks = circles
	}
	for _, mark := range marks {
		if l.isFree(mark[0], mark[1]) {
			s := l.addWhole(form.KindCheck, mark[0], mark[1], form.ModeExact)
			s.Expects.Type, s.Gaps[0].Piece = form.TypeChoice, form.PieceTick
		}
	}
}

var (
	asksForFigure = pattern(`(?:번호|일자|성명|명칭|좌)·*$`)
	gluedWord     = pattern(`^[가-힣]{2,3}`)
)

// holdValues reports whether round brackets are for values and no options: they follow
// a label such as 출원번호, or all come before the same word, as in 착수 ( )단계 → 종료 ( )단계.
func (l *line) holdValues(marks [][]int) bool {
	wordAfter := func(mark []int) string { return gluedWord().FindString(l.text[mark[1]:]) }
	differs := func(mark []int) bool { return wordAfter(mark) != wordAfter(marks[0]) }
	hasOwnLabel := hasLetters(l.text[:marks[0][0]])
	if hasOwnLabel && wordAfter(marks[0]) != "" && !slices.ContainsFunc(marks, differs) {
		return !hasLetters(l.text[marks[len(marks)-1][1]+len(wordAfter(marks[0])):])
	}
	return !hasLetters(l.text[marks[len(marks)-1][1]:]) && asksForFigure().MatchString(lastRunes(l.text[:marks[0][0]], 6))
}

func isAnswer(text string) bool {
	_, ok := korean.ParseYesNo(cleanLabel(text))
	return ok
}

// nameOptions gives each mark its option. Marks of one look stand either all
// before their options or all after them.
func (l *line) nameOptions() {
	byLook := map[string][]*site{}
	for _, s := range l.sites {
		if s.Kind == form.KindCheck && s.Option == "" {
			look := firstRunes(s.Gaps[0].Text, 1)
			byLook[look] = append(byLook[look], s)
		}
	}
	for _, marks := range byLook {
		first, last := marks[0], marks[len(marks)-1]
		before, _ := l.around(first.start, first.end)
		_, after := l.around(last.start, last.end)
		trailing := hasLetters(before) && !hasLetters(optionAfter(after))
		for _, s := range marks {
			before, after := l.around(s.start, s.end)
			if !trailing {
				s.Option = optionAfter(after)
				continue
			}
			option := strings.TrimRightFunc(before, isBlank)
			option = option[len(optionStart().FindString(option)):]
			if open := unclosedBracket(option); open >= 0 {
				option = option[open+1:]
			}
			s.start = strings.LastIndex(l.text[:s.start], option)
			s.Option = strings.TrimLeft(cleanLabel(option), ") ")
		}
	}
}

func optionAfter(text string) string {
	if strings.HasPrefix(text, "     ") {
		return ""
	}
	text = strings.TrimLeftFunc(text, isBlank)
	for _, end := range optionEnd().FindAllStringIndex(text, -1) {
		// A spread-out option has wide spaces inside it.
		if !endsInLoneSyllable(text[:end[0]]) || !startsWithLoneSyllable(text[end[1]:]) {
			text = text[:end[0]]
			break
		}
	}
	if strings.Count(text, ")") > strings.Count(text, "(") {
		text = text[:strings.LastIndex(text, ")")]
	}
	if !strings.Contains(text, "[") {
		text, _, _ = strings.Cut(text, "]")
	}
	return strings.Trim(tidy(text), " ,/")
}

// unclosedBracket returns the position of the last bracket that stays open.
func unclosedBracket(text string) int {
	depth := 0
	for at := len(text) - 1; at >= 0; at-- {
		switch text[at] {
		case ')', ']':
			depth++
		case '(', '[':
			if depth == 0 {
				return at
			}
			depth--
		}
	}
	return -1
}

// dropBullets removes the boxes that only open a heading.
func dropBullets(lines []*line) {
	for i, l := range lines {
		if l.opensWithLoneBox() && (i == 0 || !lines[i-1].hasTick()) && (i+1 == len(lines) || !lines[i+1].hasTick()) {
			defer func() {
				l.sites = l.sites[1:]
				l.labelSites()
			}()
		}
	}
}

func (l *line) followsTick(at int) bool {
	return slices.ContainsFunc(l.sites, func(s *site) bool { return s.Kind == form.KindCheck && s.end == at })
}

func (l *line) precedesTick(at int) bool {
	return slices.ContainsFunc(l.sites, func(s *site) bool { return s.Kind == form.KindCheck && s.start == at })
}

func (l *line) hasTick() bool {
	return slices.ContainsFunc(l.sites, func(s *site) bool { return s.Kind == form.KindCheck })
}

func (l *line) opensWithLoneBox() bool {
	if len(l.sites) == 0 {
		return false
	}
	first := l.sites[0]
	_, yesOrNo := korean.ParseYesNo(first.Option)
	return first.Gaps[0].Text == "□" && !hasLetters(l.text[:first.start]) && !yesOrNo && !isSentence(first.Option) &&
		!slices.ContainsFunc(l.sites[1:], func(s *site) bool { return s.Kind == form.KindCheck })
}
