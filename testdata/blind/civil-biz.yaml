company_name: (주)다라정밀
company_name_en: Dara Precision Co., Ltd.
ceo_name: 표건우
ceo_birth_date: 1974-09-12
business_reg_no: "514-86-00907"
corporate_reg_no: "170111-0008273"
founded_on: 2012-05-14
address: 대구광역시 카타구 공단2로 48
zip_code: "42005"
main_phone: "053-555-4700"
fax: "053-555-4709"
email: info@example.com
business_type: 제조업
business_item: 자동차 부품
employee_count: 28
bank_name: 우리은행
account_no: "1005-000-847160"
contact: {name: 채윤아, department: 총무팀, position: 과장, direct_phone: "053-555-4712", mobile: "010-5555-5174"}
annual_sales:
  - {year: 2024, amount_krw: 5360000000}
  - {year: 2025, amount_krw: 4140000000}
certifications:
  - {title: ISO 9001, issued_on: 2021-06-30}
