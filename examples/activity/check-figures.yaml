# A general activity: check reported figures against the records, then classify them.
#
#   seogi activity load examples/activity/check-figures.yaml
#
# item.json is an item for it. The branches and their figures are invented.
version: 1
name: check-figures
description: 지점이 보고한 매출을 장부와 대조해 분류합니다
instruction: |
  지점이 보고한 분기 매출을 장부(records.csv)와 대조하고 분류하세요.

  1. search_records로 records.csv에서 그 지점, 그 분기의 기록을 찾습니다.
  2. calculate로 차이율 (보고 매출 - 장부 매출) / 장부 매출 * 100 을 소수 둘째 자리까지 구합니다.
     금액이 토큰으로 보이면 토큰을 그대로 식에 넣습니다. 암산하지 않습니다.
  3. 다음과 같이 분류합니다.
     - 일치: 두 금액이 같음
     - 경미한 차이: 차이율이 -1 이상 1 이하
     - 중대한 차이: 그보다 큰 차이. 회계 담당자의 판단이 필요합니다.
     - 기록 없음: 장부에 그 기록이 없음. 장부 매출과 차이율은 적지 않습니다.
# model: kanana    # a name from the operator's settings; without one, the default
tools: [search_records, calculate]
verifiers: [search_records]
unasked: [search_records, calculate]
files: [records.csv]
result:
  type: object
  properties:
    분류: {type: string, enum: [일치, 경미한 차이, 중대한 차이, 기록 없음]}
    장부매출: {type: string} # the model knows the records' figures only as tokens
    차이율: {type: number}
    근거: {type: string}
  required: [분류, 근거]
  additionalProperties: false
thresholds:
  automatic: 0.99
  review: 0.8
