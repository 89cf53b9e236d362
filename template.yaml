AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Decisis, versioned decision apps whose every run is frozen, journaled and sealed

Parameters:
  AlarmEmail:
    Type: String
    Default: ""
    Description: An address to subscribe to the alarms
  AllowedNetworks:
    Type: String
    Default: ""
    Description: Private networks that webhooks, manifests and databases may use, as comma-separated CIDRs
  DatabaseSubnetIds:
    Type: String
    Default: ""
    AllowedPattern: ^(subnet-[0-9a-f]+(,subnet-[0-9a-f]+)*)?$
    Description: Private subnets with a NAT gateway, comma-separated, for the functions that read databases
  DatabaseSecurityGroupIds:
    Type: String
    Default: ""
    AllowedPattern: ^(sg-[0-9a-f]+(,sg-[0-9a-f]+)*)?$
    Description: The security groups of those functions, comma-separated
  RetrySeconds:
    Type: String
    Default: 60,300,1800,14400
    AllowedPattern: ^[0-9]+(,[0-9]+)*$
    Description: The waits before each retry of a delivery
  Model:
    Type: String
    Default: ""
    Description: A Bedrock model id, or the model's name at ModelUrl; empty for no model
  ModelUrl:
    Type: String
    Default: ""
    Description: The base URL of an OpenAI-compatible endpoint, in place of Bedrock
  ModelKey:
    Type: String
    Default: ""
    NoEcho: true
    Description: The API key for ModelUrl
  OidcIssuer:
    Type: String
    Default: ""
    Description: Your own OpenID Connect issuer, in place of a Cognito user pool
  OidcClientId:
    Type: String
    Default: ""
    Description: The console's public client at OidcIssuer
  OidcOrigins:
    Type: String
    Default: ""
    Description: The origins of that issuer's discovery and token endpoints, space-separated
  SigningKeyArn:
    Type: String
    Default: ""
    Description: A KMS key (ECC_NIST_P256) that seals from now on, in place of the stack's own
  ObjectLockDays:
    Type: Number
    Default: 0
    MinValue: 0
    Description: Days for which nobody, the account's root included, can remove a ledger object; 0 for no lock
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 90, 180, 365, 731, 3653]
  RunMemoryMb:
    Type: Number
    Default: 3008
    MinValue: 1024
    MaxValue: 10240
    Description: The memory of the worker for large runs; the default is the most that a new account may have
  HistoryConcurrency:
    Type: Number
    Default: 50
    MinValue: 2
    MaxValue: 1000
    Description: How many shards of backtests run at once
  RequestsPerSecond:
    Type: Number
    Default: 500
    MinValue: 1
    Description: The rate, and the burst, past which a route answers 429

Rules:
  OwnIssuerIsComplete:
    RuleCondition: !Not [!Equals [!Ref OidcIssuer, ""]]
    Assertions:
      - Assert: !And [!Not [!Equals [!Ref OidcClientId, ""]], !Not [!Equals [!Ref OidcOrigins, ""]]]
        AssertDescription: OidcIssuer needs OidcClientId and OidcOrigins
  VpcIsComplete:
    RuleCondition: !Not [!Equals [!Ref DatabaseSubnetIds, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref DatabaseSecurityGroupIds, ""]]
        AssertDescription: DatabaseSubnetIds needs DatabaseSecurityGroupIds

Conditions:
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasOwnSigningKey: !Not [!Equals [!Ref SigningKeyArn, ""]]
  JoinsVpc: !And [!Not [!Equals [!Ref DatabaseSubnetIds, ""]], !Not [!Equals [!Ref DatabaseSecurityGroupIds, ""]]]
  LocksObjects: !Not [!Equals [!Ref ObjectLockDays, "0"]]
  UsesCognito: !Equals [!Ref OidcIssuer, ""]

Mappings:
  CloudFront:
    Managed:
      CachingDisabled: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
      AllViewerExceptHost: b689b0a8-53d0-40ab-baf2-68738e2966ac

Globals:
  Function:
    CodeUri: functions/
    Runtime: python3.13
    Architectures: [arm64]
    Layers: [!Ref CoreLayer]
    MemorySize: 1024
    Timeout: 29
    Tracing: Active
    LoggingConfig:
      LogGroup: !Ref Logs
    Environment:
      Variables:
        DECISIS_TABLE: !Ref Table
        DECISIS_LEDGER_BUCKET: !Ref LedgerBucket
        DECISIS_TRANSFER_BUCKET: !Ref TransferBucket
        DECISIS_TRANSFER_ENDPOINT: !Sub https://s3.${AWS::Region}.${AWS::URLSuffix}
        DECISIS_RESULT_BUCKET: !Ref ResultBucket
        DECISIS_PERSONAL_BUCKET: !Ref PersonalBucket
        DECISIS_BUS: !Ref Bus
        DECISIS_RUN_QUEUE: !Ref RunQueue
        DECISIS_WORK_QUEUE: !Ref WorkQueue
        DECISIS_SEND_QUEUE: !Ref SendQueue
        DECISIS_HISTORY_QUEUE: !Ref HistoryQueue
        DECISIS_REMOVAL_QUEUE: !Ref RemovalQueue
        DECISIS_SIGNING_KEY: !If [HasOwnSigningKey, !Ref SigningKeyArn, !GetAtt SigningKey.Arn]
        DECISIS_SECRET_KEY: !GetAtt SecretKey.Arn
        DECISIS_SITE_PARAMETER: !Sub /decisis/${AWS::StackName}/site
        DECISIS_ALLOWED_NETWORKS: !Ref AllowedNetworks
        DECISIS_RETRY_SECONDS: !Ref RetrySeconds
        DECISIS_MODEL: !Ref Model
        DECISIS_MODEL_URL: !Ref ModelUrl
        DECISIS_MODEL_KEY: !Ref ModelKey

Resources:
  # Code

  CoreLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      ContentUri: layers/core/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      RetentionPolicy: Delete

  DuckdbLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      ContentUri: layers/duckdb/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      RetentionPolicy: Delete

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # Data. All that a sealed record depends on outlives the stack. So does every bucket, since
  # CloudFormation cannot delete one that holds objects.

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: due_shard, AttributeType: S}
        - {AttributeName: due_at, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema:
            - {AttributeName: due_shard, KeyType: HASH}
            - {AttributeName: due_at, KeyType: RANGE}
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [timer, rev, recovery, lane]}
      StreamSpecification: {StreamViewType: NEW_IMAGE}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  LedgerBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      VersioningConfiguration: {Status: Enabled}
      ObjectLockEnabled: !If [LocksObjects, true, !Ref AWS::NoValue]
      ObjectLockConfiguration: !If
        - LocksObjects
        - {ObjectLockEnabled: Enabled, Rule: {DefaultRetention: {Mode: COMPLIANCE, Days: !Ref ObjectLockDays}}}
        - !Ref AWS::NoValue
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  LedgerBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref LedgerBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt LedgerBucket.Arn, !Sub "${LedgerBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  TransferBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      LifecycleConfiguration:
        Rules: [{Status: Enabled, ExpirationInDays: 1}]
      # A signed URL is its own credential, so the origin that uses it does not matter.
      CorsConfiguration:
        CorsRules: [{AllowedOrigins: ["*"], AllowedMethods: [GET, PUT], AllowedHeaders: ["*"]}]
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  TransferBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref TransferBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt TransferBucket.Arn, !Sub "${TransferBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  # What backtests write. It expires, so it cannot be in the ledger.
  ResultBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      LifecycleConfiguration:
        Rules: [{Status: Enabled, ExpirationInDays: 14}]
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  ResultBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref ResultBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt ResultBucket.Arn, !Sub "${ResultBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  # The values of personal cells. An erasure must leave no earlier version, so it has neither versions nor a lock.
  PersonalBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  PersonalBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref PersonalBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt PersonalBucket.Arn, !Sub "${PersonalBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  SigningKey:
    Type: AWS::KMS::Key
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Description: Seals the records of Decisis runs
      KeySpec: ECC_NIST_P256
      KeyUsage: SIGN_VERIFY

  SecretKey:
    Type: AWS::KMS::Key
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Description: Encrypts the secrets that Decisis must read back
      EnableKeyRotation: true

  # Capabilities, and the roles made of them

  ReadPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query]
            Resource:
              - !GetAtt Table.Arn
              - !Sub ${Table.Arn}/index/due
          - Effect: Allow
            Action: [s3:GetObject]
            Resource:
              - !Sub ${PersonalBucket.Arn}/*
              - !Sub ${LedgerBucket.Arn}/*
              - !Sub ${TransferBucket.Arn}/*
              - !Sub ${ResultBucket.Arn}/*
          - Effect: Allow
            Action: [s3:GetObjectVersion]
            Resource: !Sub ${LedgerBucket.Arn}/*
          - Effect: Allow
            Action: [s3:ListBucketVersions]
            Resource: !GetAtt LedgerBucket.Arn
          - Effect: Allow
            Action: [s3:ListBucket]
            Resource:
              - !GetAtt LedgerBucket.Arn
              - !GetAtt TransferBucket.Arn
              - !GetAtt ResultBucket.Arn
              - !GetAtt PersonalBucket.Arn
          - Effect: Allow
            Action: [ssm:GetParameter]
            Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/decisis/${AWS::StackName}/site
          - Effect: Allow
            Action: [kms:GetPublicKey]
            Resource: !If [HasOwnSigningKey, !Ref SigningKeyArn, !GetAtt SigningKey.Arn]
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !GetAtt Logs.Arn
          - Effect: Allow
            Action: [xray:PutTraceSegments, xray:PutTelemetryRecords]
            Resource: "*"

  WriteTablePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem, dynamodb:ConditionCheckItem]
            Resource: !GetAtt Table.Arn

  StorePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:PutObject]
            Resource:
              - !Sub ${LedgerBucket.Arn}/*
              - !Sub ${TransferBucket.Arn}/*
              - !Sub ${ResultBucket.Arn}/*
              - !Sub ${PersonalBucket.Arn}/*
          - Effect: Allow
            Action: [kms:Encrypt]
            Resource: !GetAtt SecretKey.Arn

  RunPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [kms:Sign]
            Resource: !If [HasOwnSigningKey, !Ref SigningKeyArn, !GetAtt SigningKey.Arn]
          - Effect: Allow
            Action: [kms:Decrypt]
            Resource: !GetAtt SecretKey.Arn
          - Effect: Allow
            Action: [bedrock:InvokeModel]
            Resource:
              - !Sub arn:${AWS::Partition}:bedrock:*::foundation-model/*
              - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:*inference-profile/*
              - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:project/default

  ConsumePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
            Resource:
              - !GetAtt EventsQueue.Arn
              - !GetAtt SendQueue.Arn
              - !GetAtt RunQueue.Arn
              - !GetAtt WorkQueue.Arn
              - !GetAtt HistoryQueue.Arn
              - !GetAtt RemovalQueue.Arn

  RelayPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
            Resource: !GetAtt Table.StreamArn
          - Effect: Allow
            Action: [dynamodb:ListStreams]
            Resource: "*"
          - Effect: Allow
            Action: [sqs:SendMessage]
            Resource:
              - !GetAtt SendQueue.Arn
              - !GetAtt RunQueue.Arn
              - !GetAtt WorkQueue.Arn
              - !GetAtt HistoryQueue.Arn
              - !GetAtt RemovalQueue.Arn
              - !GetAtt RelayDeadLetters.Arn
          - Effect: Allow
            Action: [events:PutEvents]
            Resource: !GetAtt Bus.Arn

  RemovePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:DeleteObject, s3:DeleteObjectVersion, s3:GetObjectRetention, s3:GetObjectLegalHold]
            Resource: !Sub ${LedgerBucket.Arn}/*
          - Effect: Allow
            Action: [s3:DeleteObject]
            Resource:
              - !Sub ${PersonalBucket.Arn}/*
              - !Sub ${TransferBucket.Arn}/*
          - Effect: Allow
            Action: [dynamodb:Scan]
            Resource: !GetAtt Table.Arn

  ReaderRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref ReadPolicy]

  AuthorizerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref ReadPolicy, !Ref WriteTablePolicy]

  WriterRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref ReadPolicy, !Ref WriteTablePolicy, !Ref StorePolicy]

  RunnerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns:
        - !Ref ReadPolicy
        - !Ref WriteTablePolicy
        - !Ref StorePolicy
        - !Ref RunPolicy
        - !If [JoinsVpc, !Sub "arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaENIManagementAccess", !Ref AWS::NoValue]

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns:
        - !Ref ReadPolicy
        - !Ref WriteTablePolicy
        - !Ref StorePolicy
        - !Ref RunPolicy
        - !Ref ConsumePolicy
        - !If [JoinsVpc, !Sub "arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaENIManagementAccess", !Ref AWS::NoValue]

  RemoverRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns:
        - !Ref ReadPolicy
        - !Ref WriteTablePolicy
        - !Ref StorePolicy
        - !Ref RunPolicy
        - !Ref ConsumePolicy
        - !Ref RemovePolicy

  RelayRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref ReadPolicy, !Ref WriteTablePolicy, !Ref RelayPolicy]

  # Background work: the stream and the sweeper feed the bus and the queues, and the queues feed the workers.

  RelayWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.relay.handler
      Role: !GetAtt RelayRole.Arn
      Timeout: 60
      Events:
        Stream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt Table.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 100
            MaximumRetryAttempts: 4
            FunctionResponseTypes: [ReportBatchItemFailures]
            DestinationConfig: {OnFailure: {Destination: !GetAtt RelayDeadLetters.Arn}}
            # The sweeper sets `wake` to 0 when it moves a timer on.
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"wake": {"N": ["1"]}}}}'

  SweeperWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.sweeper.handler
      Role: !GetAtt RelayRole.Arn
      Timeout: 55
      DeadLetterQueue: {Type: SQS, TargetArn: !GetAtt RelayDeadLetters.Arn}
      Events:
        EachMinute:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)

  DispatchWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.dispatch.handler
      Role: !GetAtt WorkerRole.Arn
      Timeout: 60
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt EventsQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 10}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # One delivery an invocation, so that a receiver that hangs holds up only its own.
  SendWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.send.handler
      Role: !GetAtt WorkerRole.Arn
      MemorySize: 512
      Timeout: 60
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt SendQueue.Arn
            BatchSize: 1
            ScalingConfig: {MaximumConcurrency: 200}
            FunctionResponseTypes: [ReportBatchItemFailures]

  RunsWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.runs.handler
      Role: !GetAtt WorkerRole.Arn
      MemorySize: !Ref RunMemoryMb
      VpcConfig: !If
        - JoinsVpc
        - SubnetIds: !Split [",", !Ref DatabaseSubnetIds]
          SecurityGroupIds: !Split [",", !Ref DatabaseSecurityGroupIds]
        - !Ref AWS::NoValue
      Timeout: 900
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt RunQueue.Arn
            BatchSize: 1
            ScalingConfig: {MaximumConcurrency: 10}
            FunctionResponseTypes: [ReportBatchItemFailures]

  WorkWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.work.handler
      Role: !GetAtt WorkerRole.Arn
      MemorySize: 2048
      Timeout: 300
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt WorkQueue.Arn
            BatchSize: 1
            ScalingConfig: {MaximumConcurrency: 10}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # The disk holds all facts of a backtest while they are added up.
  HistoryWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.history.handler
      Role: !GetAtt WorkerRole.Arn
      Layers: [!Ref DuckdbLayer]
      MemorySize: 1769
      EphemeralStorage: {Size: 10240}
      Timeout: 900
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt HistoryQueue.Arn
            BatchSize: 1
            ScalingConfig: {MaximumConcurrency: !Ref HistoryConcurrency}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # Pruning and erasure. No other function may delete an object.
  RemovalWorker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.workers.removal.handler
      Role: !GetAtt RemoverRole.Arn
      MemorySize: !Ref RunMemoryMb
      Timeout: 900
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt RemovalQueue.Arn
            BatchSize: 1
            ScalingConfig: {MaximumConcurrency: 10}
            FunctionResponseTypes: [ReportBatchItemFailures]

  Bus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Ref AWS::StackName

  EventsRule:
    Type: AWS::Events::Rule
    Properties:
      EventBusName: !Ref Bus
      EventPattern: {source: [decisis]}
      Targets:
        - Id: dispatch
          Arn: !GetAtt EventsQueue.Arn
          DeadLetterConfig: {Arn: !GetAtt EventsDeadLetters.Arn}

  EventsQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref EventsQueue, !Ref EventsDeadLetters]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: [!GetAtt EventsQueue.Arn, !GetAtt EventsDeadLetters.Arn]
            Condition: {ArnEquals: {aws:SourceArn: !GetAtt EventsRule.Arn}}

  EventsQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 120
      RedrivePolicy: {deadLetterTargetArn: !GetAtt EventsDeadLetters.Arn, maxReceiveCount: 5}

  SendQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 120
      RedrivePolicy: {deadLetterTargetArn: !GetAtt SendDeadLetters.Arn, maxReceiveCount: 5}

  RunQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 960
      RedrivePolicy: {deadLetterTargetArn: !GetAtt RunDeadLetters.Arn, maxReceiveCount: 5}

  WorkQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt WorkDeadLetters.Arn, maxReceiveCount: 5}

  HistoryQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 960
      RedrivePolicy: {deadLetterTargetArn: !GetAtt HistoryDeadLetters.Arn, maxReceiveCount: 5}

  RemovalQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 960
      RedrivePolicy: {deadLetterTargetArn: !GetAtt RemovalDeadLetters.Arn, maxReceiveCount: 5}

  # Dead letters and alarms

  RelayDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  RelayDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The relay or the sweeper could not pass work on
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt RelayDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  EventsDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  EventsDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An event could not be dispatched to its subscribers
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt EventsDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  SendDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  SendDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The sender failed by itself, not through its receiver
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt SendDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  RunDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  RunDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A queued run could not be carried out
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt RunDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  WorkDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  WorkDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A fan-out or a timer could not be carried out
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt WorkDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  HistoryDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  HistoryDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A part of a backtest could not be carried out
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt HistoryDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  RemovalDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  RemovalDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A part of a pruning, an erasure or an upgrade could not be carried out
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt RemovalDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  UndeliveredAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A receiver did not take an event after all its retries
      Namespace: Decisis
      MetricName: DeadLetters
      Dimensions: [{Name: service, Value: decisis}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  SweeperSilentAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The sweeper has not run for ten minutes, so no timer fires
      Namespace: AWS/Lambda
      MetricName: Invocations
      Dimensions: [{Name: FunctionName, Value: !Ref SweeperWorker}]
      Statistic: Sum
      Period: 600
      EvaluationPeriods: 1
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref AlarmTopic]

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered five or more requests with a 5xx in five minutes
      Namespace: AWS/ApiGateway
      MetricName: 5XXError
      Dimensions: [{Name: ApiName, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref AlarmEmail

  # Sign-in

  UserPool:
    Type: AWS::Cognito::UserPool
    Condition: UsesCognito
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      UsernameAttributes: [email]
      UsernameConfiguration: {CaseSensitive: false}
      # An invitation is claimed by a verified address, so an account alone gives no access.
      AutoVerifiedAttributes: [email]
      UserAttributeUpdateSettings: {AttributesRequireVerificationBeforeUpdate: [email]}
      MfaConfiguration: OPTIONAL
      EnabledMfas: [SOFTWARE_TOKEN_MFA]
      Policies: {PasswordPolicy: {MinimumLength: 12}}

  UserPoolDomain:
    Type: AWS::Cognito::UserPoolDomain
    Condition: UsesCognito
    Properties:
      UserPoolId: !Ref UserPool
      Domain: !Sub ["decisis-${Id}", {Id: !Select [2, !Split [/, !Ref AWS::StackId]]}]

  ConsoleClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    Properties:
      UserPoolId: !Ref UserPool
      SupportedIdentityProviders: [COGNITO]
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows: [code]
      AllowedOAuthScopes: [openid, email]
      CallbackURLs:
        - !Sub https://${Distribution.DomainName}/
        - !Sub https://${Distribution.DomainName}/oauth/callback
      LogoutURLs: [!Sub "https://${Distribution.DomainName}/"]
      PreventUserExistenceErrors: ENABLED

  SiteParameter:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /decisis/${AWS::StackName}/site
      Type: String
      Value: !Sub
        - '{"format": 1, "url": "https://${Distribution.DomainName}", "issuer": "${Issuer}", "client_id": "${Client}"}'
        - Issuer: !If [UsesCognito, !Sub "https://${UserPool.ProviderName}", !Ref OidcIssuer]
          Client: !If [UsesCognito, !Ref ConsoleClient, !Ref OidcClientId]

  # The site: the console and the API under one name

  ConsoleBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  ConsoleBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref ConsoleBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: cloudfront.amazonaws.com}
            Action: s3:GetObject
            Resource: !Sub ${ConsoleBucket.Arn}/*
            Condition:
              StringEquals:
                aws:SourceArn: !Sub arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${Distribution}

  ConsoleAccess:
    Type: AWS::CloudFront::OriginAccessControl
    Properties:
      OriginAccessControlConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        OriginAccessControlOriginType: s3
        SigningBehavior: always
        SigningProtocol: sigv4

  ConsoleHeaders:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        SecurityHeadersConfig:
          ContentSecurityPolicy:
            Override: true
            ContentSecurityPolicy: !Sub
              - >-
                default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:;
                base-uri 'none'; form-action 'self'; frame-ancestors 'none';
                connect-src 'self' https://s3.${AWS::Region}.${AWS::URLSuffix}/${TransferBucket}/ ${SignIn}
              - SignIn: !If
                  - UsesCognito
                  - !Sub https://${UserPool.ProviderName}/ https://${UserPoolDomain}.auth.${AWS::Region}.amazoncognito.com
                  - !Ref OidcOrigins
          ContentTypeOptions: {Override: true}
          ReferrerPolicy: {Override: true, ReferrerPolicy: no-referrer}
          StrictTransportSecurity: {Override: true, AccessControlMaxAgeSec: 31536000}

  # A gateway response can only repeat what the request holds. It cannot name the distribution, which comes
  # after the API, nor write an ISO time or a path without the stage. So these travel as headers.
  # A CORS preflight has no token, so all pass it. The token decides which origin may read the answer itself.
  ViewerFacts:
    Type: AWS::CloudFront::Function
    Properties:
      Name: !Sub ${AWS::StackName}-${AWS::Region}
      AutoPublish: true
      FunctionConfig: {Runtime: cloudfront-js-2.0, Comment: Facts for the API's gateway responses}
      FunctionCode: |
        function handler(event) {
          const request = event.request;
          if (request.method === "OPTIONS") {
            return { statusCode: 204, headers: {
              "access-control-allow-origin": { value: "*" },
              "access-control-allow-methods": { value: "GET, POST, PUT, PATCH, DELETE" },
              "access-control-allow-headers": { value: "authorization, *" },
              "access-control-max-age": { value: "3600" },
            } };
          }
          let metadata = "https://" + request.headers.host.value + "/.well-known/oauth-protected-resource";
          delete request.headers.readableby;
          if (request.uri === "/mcp") {
            metadata += "/mcp";
            request.headers.readableby = { value: "*" };
          }
          request.headers.challenge = { value: 'Bearer resource_metadata="' + metadata + '"' };
          request.headers.viewerpath = { value: JSON.stringify(request.uri).slice(1, -1) };
          request.headers.receivedat = { value: new Date().toISOString() };
          return request;
        }

  Distribution:
    Type: AWS::CloudFront::Distribution
    Properties:
      DistributionConfig:
        Enabled: true
        HttpVersion: http2and3
        DefaultRootObject: index.html
        Origins:
          - Id: console
            DomainName: !GetAtt ConsoleBucket.RegionalDomainName
            OriginAccessControlId: !Ref ConsoleAccess
            S3OriginConfig: {OriginAccessIdentity: ""}
          - Id: api
            DomainName: !Sub ${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
            OriginPath: !Sub /${Api.Stage}
            CustomOriginConfig:
              OriginProtocolPolicy: https-only
              OriginSSLProtocols: [TLSv1.2]
              # Longer than the authorizer and a handler together, so that the gateway answers first.
              OriginReadTimeout: 60
        DefaultCacheBehavior:
          TargetOriginId: console
          ViewerProtocolPolicy: redirect-to-https
          CachePolicyId: !FindInMap [CloudFront, Managed, CachingDisabled]
          ResponseHeadersPolicyId: !Ref ConsoleHeaders
        CacheBehaviors:
          - PathPattern: /v1/*
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: !FindInMap [CloudFront, Managed, CachingDisabled]
            OriginRequestPolicyId: !FindInMap [CloudFront, Managed, AllViewerExceptHost]
            FunctionAssociations: [{EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN}]
          - PathPattern: /mcp
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: !FindInMap [CloudFront, Managed, CachingDisabled]
            OriginRequestPolicyId: !FindInMap [CloudFront, Managed, AllViewerExceptHost]
            FunctionAssociations: [{EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN}]
          - PathPattern: /oauth/*
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: !FindInMap [CloudFront, Managed, CachingDisabled]
            OriginRequestPolicyId: !FindInMap [CloudFront, Managed, AllViewerExceptHost]
            FunctionAssociations: [{EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN}]
          - PathPattern: /.well-known/*
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: !FindInMap [CloudFront, Managed, CachingDisabled]
            OriginRequestPolicyId: !FindInMap [CloudFront, Managed, AllViewerExceptHost]
            FunctionAssociations: [{EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN}]
        # CloudFront would otherwise repeat these answers for ten seconds, even with caching off.
        CustomErrorResponses:
          - {ErrorCode: 404, ErrorCachingMinTTL: 0}
          - {ErrorCode: 500, ErrorCachingMinTTL: 0}
          - {ErrorCode: 502, ErrorCachingMinTTL: 0}
          - {ErrorCode: 503, ErrorCachingMinTTL: 0}
          - {ErrorCode: 504, ErrorCachingMinTTL: 0}

  # The API

  Api:
    Type: AWS::Serverless::Api
    Properties:
      Name: !Ref AWS::StackName
      StageName: live
      OpenApiVersion: 3.0.1
      AlwaysDeploy: true
      EndpointConfiguration: {Type: REGIONAL}
      TracingEnabled: true
      MethodSettings:
        - ResourcePath: /*
          HttpMethod: "*"
          ThrottlingRateLimit: !Ref RequestsPerSecond
          ThrottlingBurstLimit: !Ref RequestsPerSecond
      BinaryMediaTypes:
        - text~1csv
        - application~1csv
        - text~1tab-separated-values
        - application~1vnd.ms-excel
        - application~1vnd.openxmlformats-officedocument.spreadsheetml.sheet
        - application~1jsonl
        - application~1x-ndjson
        - application~1octet-stream
      Auth:
        DefaultAuthorizer: Caller
        Authorizers:
          Caller:
            FunctionArn: !GetAtt Authorizer.Arn
            FunctionPayloadType: REQUEST
            Identity: {ReauthorizeEvery: 0}
      GatewayResponses:
        UNAUTHORIZED:
          StatusCode: 401
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
              WWW-Authenticate: method.request.header.challenge
              Access-Control-Allow-Origin: method.request.header.readableby
              Access-Control-Expose-Headers: "'www-authenticate, x-request-id'"
          ResponseTemplates:
            application/json: >-
              {"statusCode": 401, "code": "AUTH_REQUIRED", "reason": "unauthenticated", "error": "unauthorized",
              "message": "Send a valid API key, session or OAuth token as Authorization: Bearer.",
              "retryable": false, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        # API Gateway reports an unknown route as a missing signature, or with a bearer token as a bad one.
        MISSING_AUTHENTICATION_TOKEN:
          StatusCode: 404
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
          ResponseTemplates:
            application/json: >-
              {"statusCode": 404, "code": "RESOURCE_NOT_FOUND", "reason": "not_found", "error": "not_found",
              "message": "No route has this method and path.",
              "retryable": false, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        INVALID_SIGNATURE:
          StatusCode: 404
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
          ResponseTemplates:
            application/json: >-
              {"statusCode": 404, "code": "RESOURCE_NOT_FOUND", "reason": "not_found", "error": "not_found",
              "message": "No route has this method and path.",
              "retryable": false, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        REQUEST_TOO_LARGE:
          StatusCode: 413
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
          ResponseTemplates:
            application/json: >-
              {"statusCode": 413, "code": "FILE_TOO_LARGE", "reason": "body_too_large", "error": "payload_too_large",
              "message": "The body is past the limit of 5 MB (4 MB for a file), or past 6 MB once its quotes and line breaks are escaped. Use POST /v1/uploads.",
              "retryable": false, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        THROTTLED:
          StatusCode: 429
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
              Retry-After: "'1'"
          ResponseTemplates:
            application/json: >-
              {"statusCode": 429, "code": "RATE_LIMIT_EXCEEDED", "reason": "rate_limited", "error": "too_many_requests",
              "message": "Too many requests. Try again shortly.",
              "retryable": true, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        DEFAULT_4XX:
          StatusCode: 400
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
          ResponseTemplates:
            application/json: >-
              {"statusCode": 400, "code": "VALIDATION_ERROR", "reason": "bad_request", "error": "bad_request",
              "message": "The gateway cannot read this request.",
              "retryable": false, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        AUTHORIZER_FAILURE:
          StatusCode: 503
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
          ResponseTemplates:
            application/json: >-
              {"statusCode": 503, "code": "INTERNAL_ERROR", "reason": "service_unavailable", "error": "service_unavailable",
              "message": "The credential could not be checked. Try again.",
              "retryable": true, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        INTEGRATION_TIMEOUT:
          StatusCode: 504
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
          ResponseTemplates:
            application/json: >-
              {"statusCode": 504, "code": "INTERNAL_ERROR", "reason": "timeout", "error": "gateway_timeout",
              "message": "No answer came within the limit of 29 seconds. The request may still take effect.",
              "retryable": true, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
        DEFAULT_5XX:
          StatusCode: 500
          ResponseParameters:
            Headers:
              x-request-id: context.requestId
          ResponseTemplates:
            application/json: >-
              {"statusCode": 500, "code": "INTERNAL_ERROR", "reason": "internal_error", "error": "internal_error",
              "message": "The request failed on the server.",
              "retryable": true, "request_id": "$context.requestId",
              "path": "$method.request.header.viewerpath", "timestamp": "$method.request.header.receivedat"}
      # Inline, because SAM adds the authorizer and the responses to it, and `sam local` finds the routes in it.
      DefinitionBody:
        openapi: 3.0.1
        info: {title: !Ref AWS::StackName, version: "1"}
        paths:
          # BEGIN generated paths
          /.well-known/oauth-authorization-server:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthServerMetadata.Arn}/invocations
          /.well-known/oauth-protected-resource:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthResourceMetadata.Arn}/invocations
          /.well-known/oauth-protected-resource/mcp:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthMcpMetadata.Arn}/invocations
          /mcp:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${McpGet.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${McpPost.Arn}/invocations
          /oauth/authorize:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthAuthorize.Arn}/invocations
            post:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthConsent.Arn}/invocations
          /oauth/callback:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthCallback.Arn}/invocations
          /oauth/register:
            post:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthRegister.Arn}/invocations
          /oauth/revoke:
            post:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthRevoke.Arn}/invocations
          /oauth/token:
            post:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthToken.Arn}/invocations
          /v1/account/keys:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessListKeys.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessCreateKey.Arn}/invocations
          /v1/account/keys/{key_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessRevokeKey.Arn}/invocations
          /v1/account/oauth-clients:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthListClients.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthCreateClient.Arn}/invocations
          /v1/account/oauth-clients/{client_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${OauthDeleteClient.Arn}/invocations
          /v1/apps:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsCreate.Arn}/invocations
          /v1/apps/from-url:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedRegister.Arn}/invocations
          /v1/apps/import:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsImportModel.Arn}/invocations
          /v1/apps/manifest/validate:
            post:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsValidateManifest.Arn}/invocations
          /v1/apps/pickable-clients:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessPickableClients.Arn}/invocations
          /v1/apps/pickable-resources:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${GrantsPickable.Arn}/invocations
          /v1/apps/{app_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsDelete.Arn}/invocations
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsGet.Arn}/invocations
            patch:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsSaveDraft.Arn}/invocations
          /v1/apps/{app_id}/acceptance:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustGetAcceptance.Arn}/invocations
            patch:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustAmendAcceptance.Arn}/invocations
            put:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustPutAcceptance.Arn}/invocations
          /v1/apps/{app_id}/acceptance/check:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustCheckAcceptance.Arn}/invocations
          /v1/apps/{app_id}/acceptance/strength:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustStrength.Arn}/invocations
          /v1/apps/{app_id}/acceptance/test:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustDecideCases.Arn}/invocations
          /v1/apps/{app_id}/backtests:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsCreate.Arn}/invocations
          /v1/apps/{app_id}/backtests/{backtest_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsGetOfApp.Arn}/invocations
          /v1/apps/{app_id}/backtests/{backtest_id}/cancel:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsCancelOfApp.Arn}/invocations
          /v1/apps/{app_id}/backtests/{backtest_id}/flips:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsFlipsOfApp.Arn}/invocations
          /v1/apps/{app_id}/backtests/{backtest_id}/flips/{flip_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsFlipOfApp.Arn}/invocations
          /v1/apps/{app_id}/clients:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessListClients.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessGrantClient.Arn}/invocations
          /v1/apps/{app_id}/clients/{grant_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessRevokeClient.Arn}/invocations
          /v1/apps/{app_id}/decision-tasks:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TasksList.Arn}/invocations
          /v1/apps/{app_id}/disable:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsDisable.Arn}/invocations
          /v1/apps/{app_id}/draft:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsDiscardDraft.Arn}/invocations
          /v1/apps/{app_id}/enable:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsEnable.Arn}/invocations
          /v1/apps/{app_id}/exceptions:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsListExceptions.Arn}/invocations
          /v1/apps/{app_id}/grants:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${GrantsList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${GrantsCreate.Arn}/invocations
          /v1/apps/{app_id}/grants/{grant_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${GrantsDelete.Arn}/invocations
          /v1/apps/{app_id}/install:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedUninstall.Arn}/invocations
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedGetInstall.Arn}/invocations
            patch:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedBind.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedInstall.Arn}/invocations
          /v1/apps/{app_id}/install/approve:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedApprove.Arn}/invocations
          /v1/apps/{app_id}/install/diff:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedDiff.Arn}/invocations
          /v1/apps/{app_id}/install/resume:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedResume.Arn}/invocations
          /v1/apps/{app_id}/install/rotate-secret:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedRotateSecret.Arn}/invocations
          /v1/apps/{app_id}/install/suspend:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedSuspend.Arn}/invocations
          /v1/apps/{app_id}/install/verify-subscriptions:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedVerifySubscriptions.Arn}/invocations
          /v1/apps/{app_id}/logic:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogicGet.Arn}/invocations
            put:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogicPut.Arn}/invocations
          /v1/apps/{app_id}/logic/compile:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogicCompile.Arn}/invocations
          /v1/apps/{app_id}/logic/fields:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogicFields.Arn}/invocations
          /v1/apps/{app_id}/logic/measures:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogicMeasures.Arn}/invocations
          /v1/apps/{app_id}/pin:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsPin.Arn}/invocations
          /v1/apps/{app_id}/precedents:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsPrecedents.Arn}/invocations
          /v1/apps/{app_id}/presentation:
            patch:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsPresent.Arn}/invocations
          /v1/apps/{app_id}/preview:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${EditingPreview.Arn}/invocations
          /v1/apps/{app_id}/refresh:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedRefresh.Arn}/invocations
          /v1/apps/{app_id}/replay/sweep:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustSweep.Arn}/invocations
          /v1/apps/{app_id}/replay/verdict-diff:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustVerdictDiff.Arn}/invocations
          /v1/apps/{app_id}/replays:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustReplay.Arn}/invocations
          /v1/apps/{app_id}/retention:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RetentionGet.Arn}/invocations
            put:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RetentionPut.Arn}/invocations
          /v1/apps/{app_id}/reviews:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsListOfApp.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsCreate.Arn}/invocations
          /v1/apps/{app_id}/rule-candidates:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RuleCandidatesListOfApp.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RuleCandidatesCreate.Arn}/invocations
          /v1/apps/{app_id}/runs:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsCreate.Arn}/invocations
          /v1/apps/{app_id}/runs/{run_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsGetOfApp.Arn}/invocations
          /v1/apps/{app_id}/runs/{run_id}/events:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsEventsOfApp.Arn}/invocations
          /v1/apps/{app_id}/runs/{run_id}/reconstruction:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsReconstructionOfApp.Arn}/invocations
          /v1/apps/{app_id}/runs/{run_id}/record:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsRecordOfApp.Arn}/invocations
          /v1/apps/{app_id}/runs/{run_id}/verdicts:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsVerdictsOfApp.Arn}/invocations
          /v1/apps/{app_id}/runs/{run_id}/verdicts/summary:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsSummaryOfApp.Arn}/invocations
          /v1/apps/{app_id}/session:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${HostedOpenSession.Arn}/invocations
          /v1/apps/{app_id}/subjects:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${StandingList.Arn}/invocations
          /v1/apps/{app_id}/subjects/summary:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${StandingSummary.Arn}/invocations
          /v1/apps/{app_id}/subjects/{subject_key}/history:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${StandingHistory.Arn}/invocations
          /v1/apps/{app_id}/trigger-floor:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsSetTriggerFloor.Arn}/invocations
          /v1/apps/{app_id}/unpin:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsUnpin.Arn}/invocations
          /v1/apps/{app_id}/versions:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${VersionsList.Arn}/invocations
          /v1/apps/{app_id}/versions/{version}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${VersionsGet.Arn}/invocations
          /v1/apps/{app_id}/versions/{version}/activate:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${VersionsActivate.Arn}/invocations
          /v1/apps/{app_id}/versions/{version}/check:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${VersionsCheck.Arn}/invocations
          /v1/apps/{app_id}/versions/{version}/publish:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${VersionsPublish.Arn}/invocations
          /v1/backtests/{backtest_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsGet.Arn}/invocations
          /v1/backtests/{backtest_id}/cancel:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsCancel.Arn}/invocations
          /v1/backtests/{backtest_id}/flips:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsFlips.Arn}/invocations
          /v1/backtests/{backtest_id}/flips/{flip_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${BacktestsFlip.Arn}/invocations
          /v1/conditions:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${EditingConditions.Arn}/invocations
          /v1/connections:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ConnectionsList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ConnectionsCreate.Arn}/invocations
          /v1/connections/{source_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ConnectionsDelete.Arn}/invocations
          /v1/data-products:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DataProductsList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DataProductsCreate.Arn}/invocations
          /v1/data-products/{source_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DataProductsDelete.Arn}/invocations
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DataProductsGet.Arn}/invocations
          /v1/data-products/{source_id}/results:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DataProductsResults.Arn}/invocations
          /v1/data-products/{source_id}/versions:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DataProductsListVersions.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DataProductsAddVersion.Arn}/invocations
          /v1/decision-tasks/{task_id}/claim:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TasksClaim.Arn}/invocations
          /v1/decision-tasks/{task_id}/fail:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TasksFail.Arn}/invocations
          /v1/decision-tasks/{task_id}/heartbeat:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TasksHeartbeat.Arn}/invocations
          /v1/decision-tasks/{task_id}/package:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TasksPackage.Arn}/invocations
          /v1/decision-tasks/{task_id}/release:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TasksRelease.Arn}/invocations
          /v1/decision-tasks/{task_id}/submit:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TasksSubmit.Arn}/invocations
          /v1/delivery/bindings:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryListBindings.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryCreateBinding.Arn}/invocations
          /v1/delivery/bindings/{binding_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryDeleteBinding.Arn}/invocations
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryGetBinding.Arn}/invocations
            put:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryEditBinding.Arn}/invocations
          /v1/delivery/destinations:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryListDestinations.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryCreateDestination.Arn}/invocations
          /v1/delivery/destinations/{destination_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryDeleteDestination.Arn}/invocations
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryGetDestination.Arn}/invocations
            put:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryEditDestination.Arn}/invocations
          /v1/delivery/dlq:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryListDeadLetters.Arn}/invocations
          /v1/delivery/dlq/{delivery_id}/replay:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryReplayDeadLetter.Arn}/invocations
          /v1/delivery/items:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryListItems.Arn}/invocations
          /v1/delivery/items/{delivery_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryGetItem.Arn}/invocations
          /v1/delivery/items/{delivery_id}/replay:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${DeliveryReplayItem.Arn}/invocations
          /v1/erasures:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ErasuresList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ErasuresCreate.Arn}/invocations
          /v1/erasures/{erasure_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ErasuresGet.Arn}/invocations
          /v1/files/profile:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${EditingProfile.Arn}/invocations
          /v1/invitations/accept:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessAcceptInvitation.Arn}/invocations
          /v1/log/checkpoint:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogCheckpoint.Arn}/invocations
          /v1/log/consistency:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogConsistency.Arn}/invocations
          /v1/log/entries:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogEntries.Arn}/invocations
          /v1/me:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessMe.Arn}/invocations
          /v1/openapi.json:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${MetaOpenapi.Arn}/invocations
          /v1/reads:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AppsListReads.Arn}/invocations
          /v1/reference-data:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReferenceDataList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReferenceDataCreate.Arn}/invocations
          /v1/reference-data/{source_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReferenceDataDelete.Arn}/invocations
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReferenceDataGet.Arn}/invocations
            put:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReferenceDataAddVersion.Arn}/invocations
          /v1/reference-data/{source_id}/rows:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReferenceDataRows.Arn}/invocations
          /v1/reference-data/{source_id}/versions:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReferenceDataListVersions.Arn}/invocations
          /v1/replays/{replay_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${TrustGetReplay.Arn}/invocations
          /v1/review-teams:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewTeamsList.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewTeamsCreate.Arn}/invocations
          /v1/review-teams/{team_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewTeamsDelete.Arn}/invocations
            patch:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewTeamsUpdate.Arn}/invocations
          /v1/review-teams/{team_id}/members:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewTeamsListMembers.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewTeamsAddMember.Arn}/invocations
          /v1/review-teams/{team_id}/members/{user_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewTeamsRemoveMember.Arn}/invocations
          /v1/reviews:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsList.Arn}/invocations
          /v1/reviews/{review_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsGet.Arn}/invocations
          /v1/reviews/{review_id}/assign:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsAssign.Arn}/invocations
          /v1/reviews/{review_id}/cancel:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsCancel.Arn}/invocations
          /v1/reviews/{review_id}/resolve:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ReviewsResolve.Arn}/invocations
          /v1/rewrites:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${EditingRewrite.Arn}/invocations
          /v1/rule-candidates:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RuleCandidatesList.Arn}/invocations
          /v1/rule-candidates/{candidate_id}/dismiss:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RuleCandidatesDismiss.Arn}/invocations
          /v1/rule-candidates/{candidate_id}/promote:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RuleCandidatesPromote.Arn}/invocations
          /v1/runs/{run_id}:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsGet.Arn}/invocations
          /v1/runs/{run_id}/content:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsContent.Arn}/invocations
          /v1/runs/{run_id}/events:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsEvents.Arn}/invocations
          /v1/runs/{run_id}/inclusion:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${LogInclusion.Arn}/invocations
          /v1/runs/{run_id}/reconstruction:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsReconstruction.Arn}/invocations
          /v1/runs/{run_id}/record:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsRecord.Arn}/invocations
          /v1/runs/{run_id}/rows:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsRows.Arn}/invocations
          /v1/runs/{run_id}/subject:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsSubject.Arn}/invocations
          /v1/runs/{run_id}/verdicts:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsVerdicts.Arn}/invocations
          /v1/runs/{run_id}/verdicts/summary:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsSummary.Arn}/invocations
          /v1/sign-in:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${MetaSignIn.Arn}/invocations
          /v1/signing-keys:
            get:
              security: [{NONE: []}]
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RunsSigningKeys.Arn}/invocations
          /v1/subjects:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${StandingSearch.Arn}/invocations
          /v1/table-cells:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${EditingTableCells.Arn}/invocations
          /v1/team/invite:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessInvite.Arn}/invocations
          /v1/team/members:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessListMembers.Arn}/invocations
          /v1/team/members/{user_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessRemoveMember.Arn}/invocations
          /v1/team/members/{user_id}/invitation:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessRenewInvitation.Arn}/invocations
          /v1/team/members/{user_id}/workspace-role:
            put:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessSetRole.Arn}/invocations
          /v1/uploads:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${UploadsCreate.Arn}/invocations
          /v1/webhooks:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksListWebhooks.Arn}/invocations
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksCreateWebhook.Arn}/invocations
          /v1/webhooks/events:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksListEvents.Arn}/invocations
          /v1/webhooks/{webhook_id}:
            delete:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksDeleteWebhook.Arn}/invocations
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksGetWebhook.Arn}/invocations
            patch:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksEditWebhook.Arn}/invocations
          /v1/webhooks/{webhook_id}/deliveries:
            get:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksListDeliveries.Arn}/invocations
          /v1/webhooks/{webhook_id}/deliveries/{delivery_id}/replay:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhooksReplayDelivery.Arn}/invocations
          /v1/workspaces:
            post:
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                credentials: !GetAtt GatewayRole.Arn
                uri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${AccessCreateWorkspace.Arn}/invocations
          # END generated paths

  # One role takes the place of a permission for each route. A list of the routes' functions would outgrow a
  # policy, so they carry a tag. The workers and Bootstrap do not.
  GatewayRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: apigateway.amazonaws.com}}]
      ManagedPolicyArns: [!Ref InvokeRoutesPolicy]

  InvokeRoutesPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [lambda:InvokeFunction]
            Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:*
            Condition: {StringEquals: {aws:ResourceTag/DecisisRouteOf: !Ref AWS::StackName}}

  Authorizer:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.authorizer.handler
      Role: !GetAtt AuthorizerRole.Arn
      Timeout: 10

  Bootstrap:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.bootstrap.handler
      Role: !GetAtt WriterRole.Arn

  # BEGIN generated routes
  OauthServerMetadata:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.server_metadata.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthResourceMetadata:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.resource_metadata.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthMcpMetadata:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.mcp_metadata.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  McpGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.mcp.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  McpPost:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.mcp.post.handler
      Role: !GetAtt RunnerRole.Arn
      Layers: [!Ref DuckdbLayer]
      MemorySize: 3008
      VpcConfig: !If
        - JoinsVpc
        - SubnetIds: !Split [",", !Ref DatabaseSubnetIds]
          SecurityGroupIds: !Split [",", !Ref DatabaseSecurityGroupIds]
        - !Ref AWS::NoValue
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthAuthorize:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.authorize.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthConsent:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.consent.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthCallback:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.callback.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthRegister:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.register.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthRevoke:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.revoke.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthToken:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.token.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessListKeys:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.list_keys.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessCreateKey:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.create_key.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessRevokeKey:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.revoke_key.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthListClients:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.list_clients.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthCreateClient:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.create_client.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  OauthDeleteClient:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.oauth.delete_client.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.create.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedRegister:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.register.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsImportModel:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.import_model.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsValidateManifest:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.validate_manifest.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessPickableClients:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.pickable_clients.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  GrantsPickable:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.grants.pickable.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsDelete:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.delete.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsSaveDraft:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.save_draft.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustGetAcceptance:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.get_acceptance.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustAmendAcceptance:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.amend_acceptance.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustPutAcceptance:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.put_acceptance.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustCheckAcceptance:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.check_acceptance.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustStrength:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.strength.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustDecideCases:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.decide_cases.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.create.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsGetOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.get_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsCancelOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.cancel_of_app.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsFlipsOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.flips_of_app.handler
      Role: !GetAtt WriterRole.Arn
      Layers: [!Ref DuckdbLayer]
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsFlipOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.flip_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Layers: [!Ref DuckdbLayer]
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessListClients:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.list_clients.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessGrantClient:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.grant_client.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessRevokeClient:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.revoke_client.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TasksList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.tasks.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsDisable:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.disable.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsDiscardDraft:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.discard_draft.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsEnable:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.enable.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsListExceptions:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.list_exceptions.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  GrantsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.grants.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  GrantsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.grants.create.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  GrantsDelete:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.grants.delete.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedUninstall:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.uninstall.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedGetInstall:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.get_install.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedBind:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.bind.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedInstall:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.install.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedApprove:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.approve.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedDiff:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.diff.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedResume:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.resume.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedRotateSecret:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.rotate_secret.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedSuspend:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.suspend.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedVerifySubscriptions:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.verify_subscriptions.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogicGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.logic.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogicPut:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.logic.put.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogicCompile:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.logic.compile.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogicFields:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.logic.fields.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogicMeasures:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.logic.measures.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsPin:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.pin.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsPrecedents:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.precedents.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsPresent:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.present.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  EditingPreview:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.editing.preview.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedRefresh:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.refresh.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustSweep:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.sweep.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustVerdictDiff:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.verdict_diff.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustReplay:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.replay.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RetentionGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.retention.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RetentionPut:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.retention.put.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsListOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.list_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.create.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RuleCandidatesListOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.rule_candidates.list_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RuleCandidatesCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.rule_candidates.create.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.create.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      VpcConfig: !If
        - JoinsVpc
        - SubnetIds: !Split [",", !Ref DatabaseSubnetIds]
          SecurityGroupIds: !Split [",", !Ref DatabaseSecurityGroupIds]
        - !Ref AWS::NoValue
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsGetOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.get_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsEventsOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.events_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsReconstructionOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.reconstruction_of_app.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsRecordOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.record_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsVerdictsOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.verdicts_of_app.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsSummaryOfApp:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.summary_of_app.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  HostedOpenSession:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.hosted.open_session.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  StandingList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.standing.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  StandingSummary:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.standing.summary.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  StandingHistory:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.standing.history.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsSetTriggerFloor:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.set_trigger_floor.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsUnpin:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.unpin.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  VersionsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.versions.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  VersionsGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.versions.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  VersionsActivate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.versions.activate.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  VersionsCheck:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.versions.check.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  VersionsPublish:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.versions.publish.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsCancel:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.cancel.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsFlips:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.flips.handler
      Role: !GetAtt WriterRole.Arn
      Layers: [!Ref DuckdbLayer]
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  BacktestsFlip:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.backtests.flip.handler
      Role: !GetAtt ReaderRole.Arn
      Layers: [!Ref DuckdbLayer]
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  EditingConditions:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.editing.conditions.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ConnectionsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.connections.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ConnectionsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.connections.create.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ConnectionsDelete:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.connections.delete.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DataProductsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.data_products.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DataProductsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.data_products.create.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DataProductsDelete:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.data_products.delete.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DataProductsGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.data_products.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DataProductsResults:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.data_products.results.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DataProductsListVersions:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.data_products.list_versions.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DataProductsAddVersion:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.data_products.add_version.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TasksClaim:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.tasks.claim.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TasksFail:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.tasks.fail.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TasksHeartbeat:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.tasks.heartbeat.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TasksPackage:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.tasks.package.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TasksRelease:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.tasks.release.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TasksSubmit:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.tasks.submit.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryListBindings:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.list_bindings.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryCreateBinding:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.create_binding.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryDeleteBinding:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.delete_binding.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryGetBinding:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.get_binding.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryEditBinding:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.edit_binding.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryListDestinations:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.list_destinations.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryCreateDestination:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.create_destination.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryDeleteDestination:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.delete_destination.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryGetDestination:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.get_destination.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryEditDestination:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.edit_destination.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryListDeadLetters:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.list_dead_letters.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryReplayDeadLetter:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.replay_dead_letter.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryListItems:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.list_items.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryGetItem:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.get_item.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  DeliveryReplayItem:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.delivery.replay_item.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ErasuresList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.erasures.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ErasuresCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.erasures.create.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ErasuresGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.erasures.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  EditingProfile:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.editing.profile.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessAcceptInvitation:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.accept_invitation.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogCheckpoint:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.log.checkpoint.handler
      Role: !GetAtt RunnerRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogConsistency:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.log.consistency.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogEntries:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.log.entries.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessMe:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.me.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  MetaOpenapi:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.meta.openapi.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AppsListReads:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.apps.list_reads.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReferenceDataList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reference_data.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReferenceDataCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reference_data.create.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReferenceDataDelete:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reference_data.delete.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReferenceDataGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reference_data.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReferenceDataAddVersion:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reference_data.add_version.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReferenceDataRows:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reference_data.rows.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReferenceDataListVersions:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reference_data.list_versions.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  TrustGetReplay:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.trust.get_replay.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewTeamsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.review_teams.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewTeamsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.review_teams.create.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewTeamsDelete:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.review_teams.delete.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewTeamsUpdate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.review_teams.update.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewTeamsListMembers:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.review_teams.list_members.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewTeamsAddMember:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.review_teams.add_member.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewTeamsRemoveMember:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.review_teams.remove_member.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsAssign:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.assign.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsCancel:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.cancel.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  ReviewsResolve:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.reviews.resolve.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  EditingRewrite:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.editing.rewrite.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RuleCandidatesList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.rule_candidates.list.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RuleCandidatesDismiss:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.rule_candidates.dismiss.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RuleCandidatesPromote:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.rule_candidates.promote.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsGet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.get.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsContent:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.content.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsEvents:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.events.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  LogInclusion:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.log.inclusion.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsReconstruction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.reconstruction.handler
      Role: !GetAtt RunnerRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsRecord:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.record.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsRows:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.rows.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsSubject:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.subject.handler
      Role: !GetAtt ReaderRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsVerdicts:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.verdicts.handler
      Role: !GetAtt WriterRole.Arn
      MemorySize: 3008
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsSummary:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.summary.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  MetaSignIn:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.meta.sign_in.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  RunsSigningKeys:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.runs.signing_keys.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  StandingSearch:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.standing.search.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  EditingTableCells:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.editing.table_cells.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessInvite:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.invite.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessListMembers:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.list_members.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessRemoveMember:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.remove_member.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessRenewInvitation:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.renew_invitation.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessSetRole:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.set_role.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  UploadsCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.uploads.create.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksListWebhooks:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.list_webhooks.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksCreateWebhook:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.create_webhook.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksListEvents:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.list_events.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksDeleteWebhook:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.delete_webhook.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksGetWebhook:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.get_webhook.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksEditWebhook:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.edit_webhook.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksListDeliveries:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.list_deliveries.handler
      Role: !GetAtt ReaderRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  WebhooksReplayDelivery:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.webhooks.replay_delivery.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  AccessCreateWorkspace:
    Type: AWS::Serverless::Function
    Properties:
      Handler: decisis_functions.access.create_workspace.handler
      Role: !GetAtt WriterRole.Arn
      Tags: {DecisisRouteOf: !Ref AWS::StackName}
  # END generated routes

Outputs:
  Url:
    Value: !Sub https://${Distribution.DomainName}
  ConsoleBucket:
    Value: !Ref ConsoleBucket
  BootstrapFunction:
    Value: !Ref Bootstrap
  Bus:
    Value: !Ref Bus
  AlarmTopic:
    Value: !Ref AlarmTopic
