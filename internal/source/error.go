package source

import "github.com/seogi/seogi/internal/locale"

// An Error says why data could not be read. It may name a key, but never quotes
// a value, which could be personal.
type Error struct {
	File string // or "--set"
	Line int    // counted from 1; 0 if no one line is at fault

	place   place
	problem problem
	cause   error
}

// A place is a cell, with its sheet unless the file is CSV.
type place struct{ sheet, cell string }

// Message says where the trouble is, what it is and what to do about it.
func (e *Error) Message(lang locale.Language) string {
	where := e.File
	switch {
	case e.place.sheet != "":
		where = lang.Format("%s, sheet %s, cell %s", "%s %s 시트 %s 셀", e.File, e.place.sheet, e.place.cell)
	case e.place.cell != "":
		where = lang.Format("%s, cell %s", "%s %s 셀", e.File, e.place.cell)
	case e.Line > 0:
		where = lang.Format("%s, line %d", "%s %d번째 줄", e.File, e.Line)
	}
	return where + ": " + lang.Format(e.problem.english, e.problem.korean, e.problem.args...)
}

func (e *Error) Error() string { return e.Message(locale.English) }

// Unwrap returns the system's error, if there was one.
func (e *Error) Unwrap() error { return e.cause }

// BlankDocument returns the error for a form that was given as data and has
// nothing filled in.
func BlankDocument(name string) error { return &Error{File: name, problem: blankDocument} }

// A problem is a cause and its remedy, as a format in each language.
type problem struct {
	english, korean string
	args            []any
}

func (p problem) with(args ...any) problem {
	p.args = args
	return p
}

func errTooLarge(limit int) *Error { return &Error{problem: tooLarge.with(limit >> 20)} }

// Problems with the file as a whole.
var (
	notFound = problem{
		english: "there is no such file. Check its name and folder.",
		korean:  "파일이 없습니다. 파일 이름과 폴더를 확인해 주세요.",
	}
	cannotRead = problem{
		english: "this cannot be read. Check that it is a file, that you may read it, and that no other program has locked it.",
		korean:  "파일을 읽을 수 없습니다. 폴더가 아닌지, 읽기 권한이 있는지, 다른 프로그램에서 사용 중이지 않은지 확인해 주세요.",
	}
	document = problem{
		english: "this is a document, not a list of records. Give the form first, then an XLSX or CSV file. \"seogi extract\" collects filled forms into one.",
		korean:  "명단이 아니라 문서 파일입니다. 양식을 먼저 쓰고, 그 뒤에 엑셀이나 CSV 파일을 지정해 주세요. 작성한 문서들은 \"seogi extract\"로 표 하나에 모을 수 있습니다.",
	}
	blankDocument = problem{
		english: "nothing seems to be filled in, so this document gives no data. The blank form comes first, and then the filled one.",
		korean:  "작성된 값을 찾지 못해 데이터로 쓸 수 없는 문서입니다. 빈 양식을 먼저, 작성한 문서를 그 뒤에 지정해 주세요.",
	}
	otherFormat = problem{
		english: "data cannot be read from this kind of file. Save it as XLSX or CSV, or copy its text into a text file.",
		korean:  "데이터로 읽을 수 없는 종류의 파일입니다. XLSX나 CSV로 저장하거나, 내용을 텍스트 파일에 옮겨 주세요.",
	}
	badEncoding = problem{
		english: "some characters are damaged or in an unknown encoding. Check them and save the file as UTF-8.",
		korean:  "깨졌거나 인코딩을 알 수 없는 글자가 있습니다. 내용을 확인하고 UTF-8로 다시 저장해 주세요.",
	}
	empty = problem{
		english: "the file holds no data. Write one item a line, as in \"회사명: 가나다\".",
		korean:  "파일에 데이터가 없습니다. \"회사명: 가나다\"처럼 한 줄에 한 항목씩 적어 주세요.",
	}
	tooLarge = problem{
		english: "the file holds more than %d MB of data. Keep only what is needed, or part it into several files.",
		korean:  "파일에 든 데이터가 %dMB를 넘습니다. 필요한 것만 남기거나 여러 파일로 나누어 주세요.",
	}
	tooManyValues = problem{
		english: "there is too much data for one form. Keep only what the form needs, or use \"seogi batch\" for a document a row.",
		korean:  "양식 하나에 쓰기에는 데이터가 너무 많습니다. 필요한 항목만 남기거나, 행마다 문서를 만들려면 \"seogi batch\"를 써 주세요.",
	}
	sheetTooLarge = problem{
		english: "a sheet has more rows, columns, merged ranges or separate tables than can be read. Copy what is needed to a new workbook.",
		korean:  "시트의 행, 열, 병합 범위 또는 표가 너무 많습니다. 필요한 부분만 새 통합 문서에 옮겨 주세요.",
	}
)

// Problems with one value.
var (
	dayOrMonth = problem{
		english: "this date may have its day or its month first. Write it year first, as in 2026-03-05.",
		korean:  "일과 월 중 어느 것이 먼저인지 알 수 없는 날짜입니다. 2026-03-05처럼 연도부터 적어 주세요.",
	}
	numberForDate = problem{
		english: "this date has become a number, which can be read in more than one way. Write it as in 2026-03-05.",
		korean:  "날짜가 숫자로 바뀌어 있어 어느 날인지 알 수 없습니다. 2026-03-05처럼 적어 주세요.",
	}
)

// Problems with the shape of the data.
var (
	noKeys = problem{
		english: "the values have no keys. Write each as in \"회사명: 가나다\", with a space after the colon.",
		korean:  "항목 이름 없이 값만 있습니다. \"회사명: 가나다\"처럼 항목 이름, 쌍점(:), 빈칸, 값 순서로 적어 주세요.",
	}
	severalRecords = problem{
		english: "this is a list of %d records, and a form takes one. Use \"seogi batch\" for a document each, or put the list under a key if it fills a table.",
		korean:  "데이터가 %d건 들어 있지만 양식 하나에는 한 건만 쓸 수 있습니다. 건마다 문서를 만들려면 \"seogi batch\"를 쓰고, 표에 넣을 목록이라면 항목 이름 아래에 적어 주세요.",
	}
	severalDocuments = problem{
		english: "a second set of data starts here, and a form takes one. Join them, or give each its own file.",
		korean:  "여기서 두 번째 데이터가 시작됩니다. 하나로 합치거나 파일을 나누어 주세요.",
	}
	duplicateKey = problem{
		english: "the key %q is already on line %d. Remove or rename one of the two.",
		korean:  "%q 항목이 %d번째 줄에도 있습니다. 하나를 지우거나 이름을 바꿔 주세요.",
	}
	badKey = problem{
		english: "a key is empty or is not plain text. Name the item, and put quotes around text that starts with a bracket.",
		korean:  "항목 이름이 비어 있거나 글자가 아닙니다. 이름을 적고, 괄호로 시작하는 내용은 따옴표로 감싸 주세요.",
	}
	tooDeep = problem{
		english: "the data is nested too deeply. Use fewer levels.",
		korean:  "데이터가 너무 여러 단계로 중첩되어 있습니다. 단계를 줄여 주세요.",
	}
	runawayAlias = problem{
		english: "aliases (*name) refer to themselves or repeat too much data. Write the values out.",
		korean:  "별칭(*이름)이 자기 자신을 가리키거나 너무 많이 반복됩니다. 값을 직접 적어 주세요.",
	}
	badMerge = problem{
		english: "<< can merge only groups of keys. Point it at one, as in \"<<: *name\".",
		korean:  "<<로는 항목 묶음만 합칠 수 있습니다. \"<<: *이름\"처럼 묶음을 지정해 주세요.",
	}
)

// Problems with workbooks and their cells.
var (
	oldWorkbook = problem{
		english: "this workbook is in the %s format. Open it in a spreadsheet program and save it as an Excel Workbook (.xlsx).",
		korean:  "%s 형식의 파일입니다. 엑셀에서 열어 \"Excel 통합 문서(.xlsx)\"로 다시 저장해 주세요.",
	}
	lockedWorkbook = problem{
		english: "the file is encrypted. In Excel, clear the password under File > Info > Protect Workbook, and save a copy.",
		korean:  "암호가 걸린 파일입니다. 엑셀의 파일 > 정보 > 통합 문서 보호에서 암호를 지우고 사본으로 저장해 주세요.",
	}
	damagedWorkbook = problem{
		english: "the file is damaged, incomplete or locked by document security (DRM). Have it unlocked, or open it in Excel and save it anew.",
		korean:  "파일이 손상되었거나 문서 보안(DRM)이 걸려 있습니다. 보안을 해제하거나, 엑셀에서 열어 다시 저장해 주세요.",
	}
	noRows = problem{
		english: "there is a header but no data under it. Add a row. Hidden sheets are not read.",
		korean:  "머리글만 있고 그 아래에 데이터가 없습니다. 행을 추가해 주세요. 숨긴 시트는 읽지 않습니다.",
	}
	noHeader = problem{
		english: "the table starts with values. Add a row above them that names each column.",
		korean:  "표가 머리글 없이 값으로 시작합니다. 맨 위에 각 열의 이름을 적은 행을 넣어 주세요.",
	}
	twoValues = problem{
		english: "the key %q already has another value, in cell %s. Remove or rename one of the two.",
		korean:  "%q 항목의 다른 값이 %s 셀에도 있습니다. 하나를 지우거나 이름을 바꿔 주세요.",
	}
	tooManyCells = problem{
		english: "the row has more values than there are columns. Put double quotes around a value that has a comma in it, or name the column.",
		korean:  "값이 열의 수보다 많습니다. 쉼표가 든 값은 큰따옴표로 감싸고, 이름 없는 열에는 이름을 적어 주세요.",
	}
	openQuote = problem{
		english: "a double quote is not closed. Close it, and write a quote inside a quoted value twice.",
		korean:  "큰따옴표가 닫히지 않았습니다. 따옴표를 닫고, 값 안의 큰따옴표는 두 번 적어 주세요.",
	}
	lostDigits = problem{
		english: "a spreadsheet has rounded this long number, and its last digits are lost. Format the cell as Text and type the number again.",
		korean:  "긴 숫자의 뒷자리가 엑셀에서 잘려 나갔습니다. 셀 서식을 \"텍스트\"로 바꾸고 다시 입력해 주세요.",
	}
	formulaError = problem{
		english: "the cell shows an error, such as #N/A, and no value. Mend its formula or clear it.",
		korean:  "셀에 값 대신 #N/A 같은 오류가 들어 있습니다. 수식을 고치거나 셀을 비워 주세요.",
	}
	uncalculated = problem{
		english: "the formula has never been calculated. Open the file in a spreadsheet program and save it.",
		korean:  "수식의 계산 결과가 저장되어 있지 않습니다. 엑셀에서 파일을 열었다가 저장해 주세요.",
	}
)

// Problems with syntax.
var (
	jsonSyntax = problem{
		english: "this is not valid JSON. Check the double quotes, commas and brackets here and just before. JSON allows no comments and no comma after the last item.",
		korean:  "JSON 문법에 맞지 않습니다. 이 줄과 바로 앞의 큰따옴표, 쉼표, 괄호를 확인해 주세요. 주석이나 마지막 항목 뒤의 쉼표는 쓸 수 없습니다.",
	}
	yamlSyntax = problem{
		english: "this is not valid YAML. Check the indentation and the space after each colon, and put quotes around a value that has \": \" in it or starts with a symbol.",
		korean:  "YAML 문법에 맞지 않습니다. 들여쓰기와 쌍점(:) 뒤의 빈칸을 확인하고, 쌍점이 들어 있거나 기호로 시작하는 값은 따옴표로 감싸 주세요.",
	}
	tabbed = problem{
		english: "the line is indented with a tab. Use spaces.",
		korean:  "탭으로 들여쓴 줄입니다. 탭 대신 빈칸으로 들여써 주세요.",
	}
	colonNeedsSpace = problem{
		english: "a key needs a plain colon and then a space. Write it as in \"회사명: 가나다\".",
		korean:  "항목 이름 뒤에는 쌍점(:)과 빈칸이 있어야 합니다. \"회사명: 가나다\"처럼 적어 주세요.",
	}
	badQuoting = problem{
		english: "a quote is not closed, or has a stray backslash in it. Close it, and use single quotes around backslashes.",
		korean:  "따옴표가 닫히지 않았거나 그 안에 역슬래시(\\)가 있습니다. 따옴표를 닫고, 역슬래시가 든 값은 작은따옴표로 감싸 주세요.",
	}
	needsQuotes = problem{
		english: "YAML gives *, & and ! at the start of a value a special meaning. Put quotes around the value.",
		korean:  "값 맨 앞의 *, &, ! 기호는 YAML에서 특별한 뜻으로 쓰입니다. 값을 따옴표로 감싸 주세요.",
	}
	cutAtHash = problem{
		english: "the # and the number after it would be dropped as a comment. Put quotes around the value or, if it is a comment, a space after the #.",
		korean:  "# 기호와 그 뒤의 숫자가 주석으로 처리되어 빠집니다. 값의 일부라면 값을 따옴표로 감싸고, 주석이라면 # 뒤를 한 칸 띄어 주세요.",
	}
	cutAtComma = problem{
		english: "inside { }, a comma ends the value. Put quotes around a value that has one.",
		korean:  "{ } 안에서는 쉼표에서 값이 끊깁니다. 쉼표가 든 값은 따옴표로 감싸 주세요.",
	}
)

// Problems with --set.
var (
	badAssignment = problem{
		english: "a key and an equals sign must come first, as in --set 회사명=가나다.",
		korean:  "--set 회사명=가나다처럼 항목 이름과 값을 등호(=)로 이어 적어 주세요.",
	}
	noValue = problem{
		english: "the key %q has no value. Write it right after the equals sign, in quotes if it has spaces.",
		korean:  "%q 항목의 값이 없습니다. 등호(=) 바로 뒤에 값을 적고, 빈칸이 든 값은 따옴표로 감싸 주세요.",
	}
	badArgumentEncoding = problem{
		english: "the argument is not UTF-8. Set the terminal to UTF-8, or put the value in a data file.",
		korean:  "입력한 글자가 UTF-8이 아닙니다. 터미널 인코딩을 UTF-8로 바꾸거나 값을 데이터 파일에 적어 주세요.",
	}
)
