name: 라윤호
name_en: RA YUNHO
birth_date: 1987-09-23
gender: 남
mobile: "010-5550-9340"
email: yunho@example.com
address: 사아시 강변로 120, 7동 901호
company: (주)마바소프트
department: 플랫폼개발팀
position: 책임
employee_no: MB-1534
hire_date: 2015-04-01
office_phone: "02-555-9340"
bank_name: 가나은행
account_no: "110-555-934012"
education: [{school: 다라대학교, major: 컴퓨터공학, end_date: 2012-02-24}]
family: [{relation: 배우자, name: 주아린, birth_date: 1989-01-15}, {relation: 자녀, name: 라시우, birth_date: 2022-06-08}]
