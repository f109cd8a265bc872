package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

var (
	officeLabel = pattern(`^(?:접수(?:담당|담당자|번호|일|일자|일시|자|처|인|기관)|처리(?:기간|일|일자|기한|부서|결과)|응시번호|수험번호|결재|전결|공람|협조)$`)
	officeBlock = pattern(`공용란|officialuse|officeuse|(?:공무원|접수|접수자|기관|담당자|직원|은행|관리자|부서|회사)(?:담당자)?(?:기재|작성|사용|기입|확인)란` +
		`|(?:[가-힣]{2}팀|경찰|관서|사무국|사무실|학교|센터|재단|구청|시청|발주[자처]|발주기관|공무원|담당자|위원)(?:기재|작성|기입|사용)란?$` +
		`|(?:[가-힣]{2}팀|읍면동?)확인란?$|공무원확인|담당공무원$|서약집행자|심사란|^처리$|^결재|처리절차|(?:기관|자|처)에서(?:기입|기재|작성)|(?:기재|작성)하지[마말않]`)
	officeNote   = pattern(`^[가-힣]{1,6}[관원단처팀과실청교](?:에서)?(?:기재|작성|부여|기입)$`)
	officeRemark = pattern(`\(·*(?:(?:당사|본사|접수[처자]|담당·?부서|담당·?공무원|총무|사무국|행정실|주최·?측|[가-힣]{2}팀|[가-힣]{2,6}에서)(?:에서)?·?` +
		`(?:기재|작성|부여|기입)|(?:평가|심사)(?:위원|자)(?:·?(?:기재|작성))?)란?·*\)`)
	ownScore    = pattern(`^(?:자기|자체|자가)·?(?:평점|평가|점수|채점)`)
	judgesScore = pattern(`^(?:심사|평가|확인|검토)\S*·?(?:평점|점수|결과)$`)
	otherBlock  = pattern(`(?:발급|증명|확인|접수|처리)(?:기관|부서)$`)
	issuerBlock = pattern(`^(?:문의|접수|제출)처$|^문의(?:사항)?$`)
	officeSlip  = pattern(`접수증|수험표|응시표|(?:허가|처리|결과|승인).*통[보지]서$`)
	exampleArea = pattern(`^(?:작성)?(?:예|예시|보기|견본|샘플|사례|ex|sample)\d*$|작성(?:예|예시|사례|견본)$`)
	officeBelow = pattern(`(?:아래|이하)[^.]{0,30}(?:(?:팀|부서|기관|담당자|공무원|은행|학교)(?:에서|[이가])·*(?:기록|기재|작성|기입)|(?:작성|기재)하지·*[마않])`)
	guideArea   = pattern(`^(?:작성|기재)(?:방법|요령)$`)
)

// complete adds what takes all of a blank's context: whose block it is in, and whether it is off limits.
func (r *reader) complete(b *form.Blank) {
	readAsDuration(b)
	readAsDay(b)
	around := slices.Concat(b.RowHeaders, b.Groups, []string{b.Section})
	for _, label := range slices.Concat([]string{b.Label}, around) {
		if phrase := r.parse(label); phrase.NamesParty() && hangulCount(label) < 14 && (label != b.Label || phrase.Head().Class.IsParty()) {
			b.Owner = label
			break
		}
	}
	if b.OffLimits != "" {
		return
	}
	matches := func(p func() *lazy.Pattern, texts ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return text != "" && p().MatchString(korean.Letters(text)) })
	}
	switch {
	case b.Name != "" && b.Kind != form.KindProse:
	case matches(officeNote, b.Sample), b.Row == nil && matches(officeLabel, b.Label),
		matches(officeBlock, around...), matches(officeBlock, b.Sample, b.Label), strings.Contains(b.Label, "(") && officeRemark().MatchString(b.Label):
		b.OffLimits = form.OfficeUse
	case matches(officeSlip, b.FormTitle, b.Section) && b.Kind == form.KindDate:
		b.OffLimits = form.OfficeUse
	case matches(otherBlock, b.Groups...) || matches(issuerBlock, b.Section) && b.Kind == form.KindPlaceholder && b.Name == "":
		b.OffLimits = form.OtherParty
	case matches(exampleArea, append(slices.Clip(b.RowHeaders), b.Section)...) || matches(exampleArea, b.FormTitle):
		b.OffLimits = form.Example
	case matches(guideArea, around...) && !b.Signed && b.Kind != form.KindDate && b.Kind != form.KindProse,
		strings.HasPrefix(b.Before, "※") && b.Kind != form.KindCheck && hangulCount(b.Before) > 12:
		b.OffLimits = form.Instructions
	}
}

// restriction returns the reason that a table gives to leave a site of c alone, if any.
func (g *grid) restriction(c *cell, s *site) form.Restriction {
	switch {
	case s.Row != nil && g.isExampleRow(c):
		return form.Example
	case c.header != nil && c.is(roleEmpty) && (c.band.isForApproval() || g.isJudgesColumn(c.header)):
		return form.OfficeUse
	case s.Kind == form.KindPlaceholder && g.isGuideBox(c):
		return form.Instructions
	}
	return ""
}

// isJudgesColumn reports whether a header asks for the score that follows the filler's own.
func (g *grid) isJudgesColumn(h *cell) bool {
	left := g.left(h)
	return left != nil && strings.HasPrefix(left.text, "자") && ownScore().MatchString(left.text) && judgesScore().MatchString(h.text)
}

// isGuideBox reports whether a cell is the long text under a heading such as 작성요령.
func (g *grid) isGuideBox(c *cell) bool {
	up := g.above(c)
	return len(c.lines) > 8 && up.is(roleLabel) && strings.Contains(korean.Letters(up.text), "작성요령")
}
