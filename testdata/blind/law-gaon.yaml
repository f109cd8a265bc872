company:
  name: (주)가나테크윈
  name_en: Gana Techwin Co., Ltd.
  business_number: "555-81-20463"
  corporate_number: "134511-0055572"
  established: 2014-06-16
  address: 경기도 마바시 산단3로 58
  postal_code: "15999"
  tel: "031-555-4400"
  fax: "031-555-4409"
  email: office@example.com
  industry: 제조업
  item: 자동차 부품
  employees: 46
  capital: 300000000
ceo:
  name: 석민규
  birthday: 1972-10-21
  mobile: "010-5552-1170"
manager:
  name: 여소진
  team: 총무팀
  title: 과장
  phone: "031-555-4412"
  mobile: "010-5552-6934"
  email: sojin@example.com
bank: {name: 기업은행, account: "555-031864-04-012", holder: (주)가나테크윈}
revenue:
  - {year: 2024, amount: 7120000000}
  - {year: 2025, amount: 7840000000}
certifications:
  - {name: ISO 9001, date: 2019-05-20}
