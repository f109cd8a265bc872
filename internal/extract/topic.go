package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

// The words for what a form leaves unnamed.
const (
	signingDate = "작성일"
	unnamedList = "목록"
	yes         = "예"
)

// A topic is the answers that are keyed together: a table of rows, or one alone.
type topic struct {
	answers []*answer
	// spellings are the ways to write them as data, the plainest first.
	spellings []spelling
}

// A spelling is a topic's facts, with keys that are still steps.
type spelling []entry

type entry struct {
	path  []form.Step
	value string
}

// path makes a key of the names that are not empty. One that is there twice
// keeps its later place, so that a key always ends in its label.
func path(names ...string) []form.Step {
	var steps []form.Step
	for i, name := range names {
		if name != "" && !slices.Contains(names[i+1:], name) {
			steps = append(steps, form.Step{Name: name})
		}
	}
	return steps
}

func (l lexicon) topics(answers []*answer) []*topic {
	var topics []*topic
	tables := map[string]*topic{}
	for _, a := range answers {
		switch {
		case a.Row == nil || a.Kind == form.KindCheck && l.isConsent(a):
			topics = append(topics, &topic{answers: []*answer{a}})
		case tables[a.Row.List] == nil:
			tables[a.Row.List] = &topic{answers: []*answer{a}}
			topics = append(topics, tables[a.Row.List])
		default:
			tables[a.Row.List].answers = append(tables[a.Row.List].answers, a)
		}
	}
	firstForm := map[string]int{} // in which each value stands
	for _, t := range topics {
		if first := t.answers[0]; first.Row != nil && tables[first.Row.List] == t {
			t.spellings = l.spellRows(t.answers)
		} else {
			t.spellings = l.spellAlone(first)
			// What an earlier form of a bundle has given need not be said again.
			if n, seen := firstForm[first.value()]; !seen {
				firstForm[first.value()] = first.Form
			} else if n != first.Form && l.isSpecific(first.value()) {
				t.spellings = slices.Insert(t.spellings, 0, nil)
			}
		}
	}
	return slices.DeleteFunc(topics, func(t *topic) bool { return len(t.spellings) == 0 })
}

// formChosen names the form that was filled in, if it is one of several that a
// document offers. The mapper then leaves the others alone.
func formChosen(answers []*answer, blankForm *form.Analysis) []*topic {
	if len(answers) == 0 || len(blankForm.Forms) < 2 {
		return nil
	}
	filled := answers[0].Form
	title := blankForm.Forms[filled-1].Title
	if title == "" || slices.ContainsFunc(answers, func(a *answer) bool { return a.Form != filled }) {
		return nil
	}
	return []*topic{{spellings: []spelling{{{path("서식"), title}}}}}
}

// keyWord makes a step of a key from a label. It is empty if that is a sentence.
func keyWord(label string) string {
	name := strings.Trim(strings.NewReplacer(".", " ", "[", "(", "]", ")").Replace(tidyLabel(label)), " <>〈〉【】")
	if length(name) > 16 || remark().FindString(name) == name {
		name = bare(name)
	}
	if length(name) > 40 || sentence().MatchString(name) || spelledAmount().MatchString(name) || korean.Letters(name) == "" {
		return ""
	}
	return strings.Join(strings.Fields(name), " ")
}

// spellAlone keys an answer by its label, under its owner if it has one.
func (l lexicon) spellAlone(a *answer) []spelling {
	var spellings []spelling
	add := func(values []string, names ...string) {
		steps := path(names...)
		if names[len(names)-1] == "" ||
			slices.ContainsFunc(spellings, func(s spelling) bool { return slices.Equal(s[0].path, steps) && s[0].value == values[0] }) {
			return
		}
		if len(values) == 1 {
			spellings = append(spellings, spelling{{steps, values[0]}})
			return
		}
		var items spelling
		for i, value := range values {
			items = append(items, entry{append(slices.Clip(steps), form.Step{Index: i}), value})
		}
		spellings = append(spellings, items)
	}

	label, own := keyWord(a.Label), keyWord(a.finds[0].label)
	if a.Kind == form.KindCheck && l.isConsent(a) {
		for _, name := range l.consentNames(a) {
			add([]string{consentValue(a)}, name)
		}
	}
	if label == "" && a.Expects.Type == form.TypeDate {
		label = signingDate
	}
	if a.finds[0].field != nil && strings.ContainsFunc(a.Name, korean.IsHangul) {
		label = keyWord(a.Name)
	}
	label = cmp.Or(label, own, keyWord(a.Name))
	group, section := "", keyWord(a.Section)
	if len(a.Groups) > 0 && l.isGroupName(a.Groups[0], a) {
		group = keyWord(a.Groups[0])
	}
	if a.Kind == form.KindCheck && label == "" {
		label = cmp.Or(keyWord(a.Before), group, section, "선택")
	}
	if !l.isGroupName(section, a) {
		section = ""
	}
	if label == "" {
		label, group = group, ""
	}
	label, group = l.nameByValue(label, group, a.value())
	owner := l.owner(a)
	if owner == label || l.isOwnCompany(owner) {
		owner = ""
	}
	if l.isOwnCompany(group) {
		group = ""
	}
	if first, _, both := strings.Cut(label, " 및"); both && l.namesAttribute(first) &&
		korean.LooksLikeOrganisation(a.value()) && !strings.Contains(a.value(), " ") {
		label = first // 업체명 및 대표자, of which only the first was given
	}
	if parts := l.split(path(owner, group), label, a.value()); parts != nil {
		spellings = append(spellings, parts)
	}
	// Every spelling keeps the owner, or one party's value could pass for another's.
	add(a.values, owner, group, label)
	add(a.values, owner, label)
	if l.Parse(label).Head().Class.IsParty() && korean.LooksLikePerson(a.value()) {
		add(a.values, owner, label, "성명") // a signer, whose block may have that name too
	}
	if owner != "" && label != "" {
		add(a.values, owner+" "+label)
	}
	add(a.values, owner, section, label)
	if len(a.Beside) > 0 {
		add(a.values, owner, keyWord(a.Beside[len(a.Beside)-1]), label)
	}
	add(a.values, owner, keyWord(a.Name))
	add(a.values, owner, own)
	if a.Kind == form.KindCheck && len(a.values) == 1 {
		add([]string{yes}, keyWord(a.Option))
	}
	return spellings
}

// isOwnCompany reports whether a block is that of the company which applies. Its
// facts stand at the top, as in any company's profile.
func (l lexicon) isOwnCompany(name string) bool {
	words := l.Parse(name)
	return words.Has("applicant") && words.Has("org")
}

var postcode = pattern(`^\d{5}$|^\d{3}-\d{3}$`)

// nameByValue sharpens a label that leaves open what was written under it.
func (l lexicon) nameByValue(label, group, value string) (newLabel, newGroup string) {
	words := l.Parse(label)
	switch {
	case postcode().MatchString(value) && words.Has("address"):
		return "우편번호", group
	case words.Has("account") && !words.Has("bank", "holder") && number().FindString(value) == "":
		return "은행명", group
	case korean.ShapeOf(value) == korean.ShapeBusinessNumber && words.Has("rrn", "birthdate"):
		return "사업자등록번호", group
	case len(words) == 1 && words[0].Class == vocab.Facet && l.namesAttribute(group):
		return label + " " + group, "" // 한자 성명
	case l.namesAttribute(label) && l.namesAttribute(group):
		return label, "" // 연락처.휴대전화 says no more than 휴대전화
	}
	return label, group
}

var (
	enclosure    = pattern(`^(?:붙임|별첨|첨부)`)
	documentName = pattern(`(?:(?:신청|신고|동의|지원|확약|확인|계약|보증|제출|제안|서약|이력|각)서|위임장)$`)
)

// isGroupName reports whether words over an answer say whose or what it is. The
// form's title says nothing that another form could use.
func (l lexicon) isGroupName(text string, a *answer) bool {
	letters := korean.Letters(text)
	return letters != korean.Letters(a.FormTitle) && !enclosure().MatchString(letters) &&
		!documentName().MatchString(letters) && !isNotice(text) && !l.isSpecific(text)
}

var bracketed = pattern(`^(.+?)·*\(([^()]+)\)$`)

// split parts the value of a label that asks two things, as in 부서/직위, since
// other forms ask for them apart. It returns nil for any other.
func (l lexicon) split(group []form.Step, label, value string) spelling {
	names, values := strings.Split(label, "/"), strings.Split(value, " / ")
	if name, both := bracketed().FindStringSubmatch(label), bracketed().FindStringSubmatch(value); name != nil && both != nil && l.namesAttribute(name[2]) {
		names, values = name[1:], both[1:] // 전화(팩스)
	}
	if len(names) < 2 || len(names) != len(values) || slices.ContainsFunc(names, func(name string) bool { return !l.knows(name) }) {
		return nil
	}
	var parts spelling
	for i, name := range names {
		parts = append(parts, entry{append(slices.Clip(group), form.Step{Name: strings.TrimSpace(name)}), values[i]})
	}
	return parts
}

// owner returns the party whose block an answer stands in, if the form names one.
func (l lexicon) owner(a *answer) string {
	for _, text := range slices.Concat([]string{a.Owner}, a.Groups) {
		if name := keyWord(text); l.Parse(name).HasClass(vocab.Role, vocab.Other) && l.isGroupName(text, a) {
			return name
		}
	}
	return ""
}

func (l lexicon) isConsent(a *answer) bool {
	agree, _ := shape.YesAndNo(a.Expects.Options)
	return agree >= 0 && l.Parse(a.Label+" "+a.Before+" "+strings.Join(a.Expects.Options, " ")).Has("consent")
}

func consentValue(a *answer) string {
	if agree, _ := shape.YesAndNo(a.Expects.Options); a.Option == a.Expects.Options[agree] {
		return "동의"
	}
	return "미동의"
}

// consentNames names a consent by what the words around it say it is about.
func (l lexicon) consentNames(a *answer) []string {
	var names []string
	for _, text := range slices.Concat([]string{a.Option, a.Label}, a.RowHeaders, a.Groups, []string{a.Before, a.Section, a.FormTitle}) {
		var words []string
		for _, word := range l.Parse(text) {
			if slices.Contains(consentMatters, word.Sense) && !slices.Contains(words, word.Text) {
				words = append(words, word.Text)
			}
		}
		if len(words) > 0 {
			names = append(names, strings.Join(words, " ")+" 동의")
		}
	}
	return append(names, "동의")
}

var consentMatters = []vocab.Sense{
	"privacy", "collect", "provide", "sensitive", "uniqueid", "thirdparty", "sharing", "criminal", "credit", "marketing", "sms", "portrait", "pledge", "caution",
}
