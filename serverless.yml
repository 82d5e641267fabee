# `make deploy` fills in the variables. Secrets are not here: the functions read them from SSM under SSM_PREFIX.
service: couldbeworse
frameworkVersion: "4"
configValidationMode: error

custom:
  name: ${self:service}-${sls:stage}
  secrets: /${self:service}/${sls:stage}
  secretsArn: arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${self:custom.secrets}
  # By name, because a table kept from a removed stack is not one of this stack's resources.
  tableArn: arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${self:custom.name}
  # With no DefaultValue these metrics are billed only for the hours in which something goes wrong.
  faults: &faults
    FilterPattern: '{ $.level = "ERROR" }'
    MetricTransformations:
      - { MetricNamespace: "${self:custom.name}", MetricName: Faults, MetricValue: "1" }
  unsent: &unsent
    FilterPattern: '{ $.event = "unsent" }'
    MetricTransformations:
      - { MetricNamespace: "${self:custom.name}", MetricName: Unsent, MetricValue: "1" }
  alarm: &alarm
    Statistic: Sum
    Period: 300
    EvaluationPeriods: 1
    ComparisonOperator: GreaterThanThreshold
    Threshold: 0
    TreatMissingData: notBreaching
    AlarmActions: [{ Ref: AlarmTopic }]
  crashes: &crashes
    <<: *alarm
    AlarmDescription: The function timed out, ran out of memory or raised. Read its log, and run couldbeworse doctor.
    Namespace: AWS/Lambda
    MetricName: Errors
  throttles: &throttles
    <<: *alarm
    AlarmDescription: Lambda refused to run the function. Raise its concurrent executions in Service Quotas.
    Namespace: AWS/Lambda
    MetricName: Throttles
  # Lambda soon retires an idle process, and a game played over days would meet a cold start at nearly every move.
  warmUp: &warmUp
    schedule:
      rate: rate(5 minutes)
      input: { warm: true }

provider:
  name: aws
  runtime: python3.13
  architecture: x86_64
  stage: prod
  region: ${env:AWS_REGION, env:AWS_DEFAULT_REGION, 'us-east-1'}
  timeout: 30
  memorySize: 1024 # Lambda shares out CPU by memory, and a cold start is all CPU
  versionFunctions: false
  logRetentionInDays: 30
  deploymentBucket:
    blockPublicAccess: true
    maxPreviousDeploymentArtifacts: 2
  environment: # a blank counts as unset
    TABLE_NAME: ${self:custom.name}
    SSM_PREFIX: ${self:custom.secrets}
    SECRETS_VERSION: ${env:SECRETS_VERSION, ''} # a change retires the warm processes that hold an old secret
    TELEGRAM_BOT_USERNAME: ${env:TELEGRAM_BOT_USERNAME, ''}
    TWILIO_ACCOUNT_SID: ${env:TWILIO_ACCOUNT_SID, ''}
    SSM_HAS_SHARED_KEY: ${env:SSM_HAS_SHARED_KEY, ''}
    TWILIO_NUMBER: ${env:TWILIO_NUMBER, ''}
    ALLOWED_CHATS: ${env:ALLOWED_CHATS, ''}
    AFTER_DARK: ${env:AFTER_DARK, ''}
    EPHEMERAL_MOVES: ${env:EPHEMERAL_MOVES, ''}
    SMS_HOSTS: ${env:SMS_HOSTS, ''}
    SMS_COUNTRY_CODES: ${env:SMS_COUNTRY_CODES, ''}
    SMS_DAILY_CAP: ${env:SMS_DAILY_CAP, ''}
    SMS_DAILY_CAP_PER_NUMBER: ${env:SMS_DAILY_CAP_PER_NUMBER, ''}
  iam:
    role:
      statements:
        - Effect: Allow
          Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
          Resource:
            Fn::Sub: ${self:custom.tableArn}
        - Effect: Allow
          Action: [dynamodb:Query]
          Resource:
            Fn::Sub: ${self:custom.tableArn}/index/timers
        - Effect: Allow # the aws/ssm key lets the whole account decrypt, so KMS needs no statement
          Action: [ssm:GetParameters]
          Resource:
            - Fn::Sub: ${self:custom.secretsArn}/TELEGRAM_BOT_TOKEN
            - Fn::Sub: ${self:custom.secretsArn}/TELEGRAM_WEBHOOK_SECRET
            - Fn::Sub: ${self:custom.secretsArn}/TWILIO_AUTH_TOKEN
            - Fn::Sub: ${self:custom.secretsArn}/TWILIO_SHARED_KEY

package:
  artifact: dist/lambda.zip

functions:
  telegram:
    handler: handlers.telegram.handle
    description: Telegram's webhook
    url: true
    # These two limits are for the warm-ups: a late or failed one is dropped for the next.
    maximumEventAge: 60
    maximumRetryAttempts: 0
    events: [*warmUp]
  sms:
    handler: handlers.sms.handle
    description: Twilio's webhook
    url: true
    maximumEventAge: 60
    maximumRetryAttempts: 0
    events: [*warmUp]
  clock:
    handler: handlers.clock.handle
    description: Deadlines, reminders and unsent messages
    memorySize: 512
    timeout: 58
    # Runs cannot pile up: each ends within its minute, and one that is late or fails is dropped for the next.
    maximumEventAge: 60
    maximumRetryAttempts: 0
    events:
      - schedule: rate(1 minute)

resources:
  Parameters:
    AlarmEmail:
      Type: String
      Default: ${env:ALARM_EMAIL, ''}
    KeptTable:
      Type: String
      Description: The name of a table left by a removed stack, to use in place of a new one
      Default: ${env:KEPT_TABLE, ''}

  Conditions:
    MailsAlarms:
      Fn::Not: [{ Fn::Equals: [{ Ref: AlarmEmail }, ""] }]
    CreatesTable:
      Fn::Equals: [{ Ref: KeptTable }, ""]

  Resources:
    Table:
      Type: AWS::DynamoDB::Table
      Condition: CreatesTable
      DeletionPolicy: Retain
      UpdateReplacePolicy: Retain
      Properties:
        TableName: ${self:custom.name}
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions:
          - { AttributeName: pk, AttributeType: S }
          - { AttributeName: lane, AttributeType: S }
          - { AttributeName: due, AttributeType: "N" }
        KeySchema:
          - { AttributeName: pk, KeyType: HASH }
        GlobalSecondaryIndexes:
          - IndexName: timers
            KeySchema:
              - { AttributeName: lane, KeyType: HASH }
              - { AttributeName: due, KeyType: RANGE }
            Projection: { ProjectionType: KEYS_ONLY }
        TimeToLiveSpecification: { AttributeName: expires, Enabled: true }
        PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }

    TelegramFaults:
      Type: AWS::Logs::MetricFilter
      Properties: { <<: *faults, LogGroupName: { Ref: TelegramLogGroup } }
    SmsFaults:
      Type: AWS::Logs::MetricFilter
      Properties: { <<: *faults, LogGroupName: { Ref: SmsLogGroup } }
    ClockFaults:
      Type: AWS::Logs::MetricFilter
      Properties: { <<: *faults, LogGroupName: { Ref: ClockLogGroup } }
    TelegramUnsent:
      Type: AWS::Logs::MetricFilter
      Properties: { <<: *unsent, LogGroupName: { Ref: TelegramLogGroup } }
    SmsUnsent:
      Type: AWS::Logs::MetricFilter
      Properties: { <<: *unsent, LogGroupName: { Ref: SmsLogGroup } }
    ClockUnsent:
      Type: AWS::Logs::MetricFilter
      Properties: { <<: *unsent, LogGroupName: { Ref: ClockLogGroup } }

    FaultsAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The bot logged a fault. Search its logs for ERROR, and run couldbeworse doctor.
        Namespace: ${self:custom.name}
        MetricName: Faults
    UnsentAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: A message was left unsent. Search the logs for unsent, and run couldbeworse doctor.
        Namespace: ${self:custom.name}
        MetricName: Unsent
    TelegramCrashesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties: { <<: *crashes, Dimensions: [{ Name: FunctionName, Value: { Ref: TelegramLambdaFunction } }] }
    SmsCrashesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties: { <<: *crashes, Dimensions: [{ Name: FunctionName, Value: { Ref: SmsLambdaFunction } }] }
    ClockCrashesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties: { <<: *crashes, Dimensions: [{ Name: FunctionName, Value: { Ref: ClockLambdaFunction } }] }
    TelegramThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties: { <<: *throttles, Dimensions: [{ Name: FunctionName, Value: { Ref: TelegramLambdaFunction } }] }
    SmsThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties: { <<: *throttles, Dimensions: [{ Name: FunctionName, Value: { Ref: SmsLambdaFunction } }] }
    ClockThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties: { <<: *throttles, Dimensions: [{ Name: FunctionName, Value: { Ref: ClockLambdaFunction } }] }

    AlarmTopic:
      Type: AWS::SNS::Topic
    AlarmMail:
      Type: AWS::SNS::Subscription
      Condition: MailsAlarms
      Properties:
        TopicArn: { Ref: AlarmTopic }
        Protocol: email
        Endpoint: { Ref: AlarmEmail }
