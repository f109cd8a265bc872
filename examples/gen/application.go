package main

// application returns the form. The fair and its organiser are invented.
func application() document {
	const name = "2027 가나다 산업박람회 참가신청서"
	return newDocument(name,
		paragraph{Para: right, Table: receipt()},
		paragraph{Para: titleLine, Char: title, Text: name},

		section("1. 기업 현황"),
		paragraph{Table: company()},
		section("2. 참가 내용"),
		paragraph{Table: participation()},
		section("3. 전시 품목"),
		paragraph{Table: exhibits()},
		section("4. 개인정보 수집·이용 동의"),
		paragraph{Table: consent()},

		paragraph{Para: closingCentre, Char: large, Text: "위와 같이 2027 가나다 산업박람회 참가를 신청합니다."},
		paragraph{Para: closingCentre, Char: large, Text: "20    년    월    일"},
		paragraph{Para: closingRight, Char: large, Text: "신청인 :            (서명 또는 인)"},
		paragraph{Para: closingLeft, Char: addressee, Text: "가나다산업진흥원장 귀하"},
	)
}

func receipt() *table {
	return newTable([]int{6000, 10000},
		row{label("접수번호"), box(paragraph{Para: centre, Char: note, Text: "※ 접수기관에서 기재"})},
	)
}

func company() *table {
	return newTable([]int{5400, 8600, 13000, 8000, 13000},
		row{header("신청기업").down(5), label("기 업 명"), blank(), label("대 표 자"), blank()},
		row{label("사업자등록번호"), blank(), label("설 립 일"), blank()},
		row{label("소 재 지"), blank().across(3)},
		row{label("홈페이지"), blank().across(3)},
		row{label("종업원 수"), unit("명"), label("매 출 액"), unit("백만원")},
		row{header("담당자").down(2), label("성    명"), blank(), label("부서/직위"), blank()},
		row{label("휴대전화"), blank(), label("이 메 일"), blank()},
	)
}

func participation() *table {
	sign := &field{Name: "부스명", Guide: "간판에 표기할 이름을 입력하세요"}
	return newTable([]int{14000, 34000},
		row{label("참가 분야"), box(paragraph{Text: "□ 기계·부품   □ 정보통신   □ 바이오·의료   □ 생활소비재"})},
		row{label("부 스 명"), box(paragraph{Field: sign})},
		row{label("참가 목적").tall(5600), blank()},
	)
}

func exhibits() *table {
	item := func(number string) row {
		centred := box(paragraph{Para: centre})
		return row{box(paragraph{Para: centre, Text: number}), blank(), centred, centred}
	}
	return newTable([]int{5400, 21600, 13000, 8000},
		row{label("번호"), label("품 목 명"), label("규 격"), label("수 량")},
		item("1"), item("2"), item("3"),
	)
}

func consent() *table {
	return newTable([]int{48000},
		row{box(
			paragraph{Char: small, Text: "참가 접수를 위해 담당자의 성명, 소속, 연락처를 수집하여 1년간 보관합니다."},
			paragraph{Char: small, Text: "동의를 거부할 수 있으나, 이 경우 참가 신청이 제한될 수 있습니다."},
		).tall(3200)},
		row{box(paragraph{Para: centre, Text: "개인정보 수집·이용에 동의하십니까?     □ 동의함   □ 동의하지 않음"})},
	)
}

func section(text string) paragraph {
	return paragraph{Para: headingLine, Char: heading, Text: text}
}

func header(text string) cell {
	c := label(text)
	c.Fill = darkShade
	return c
}

func label(text string) cell {
	c := box(paragraph{Para: centre, Char: bold, Text: text})
	c.Fill = lightShade
	return c
}

func blank() cell { return box(paragraph{}) }

func unit(text string) cell { return box(paragraph{Para: right, Text: text}) }
