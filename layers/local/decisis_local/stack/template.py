"""template.yaml as data, with its references resolved to the names of local resources."""

import re
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

ACCOUNT = "123456789012"
REGION = "us-east-1"
_PSEUDO_PARAMETERS = {
    "AWS::AccountId": ACCOUNT,
    "AWS::NoValue": None,
    "AWS::Partition": "aws",
    "AWS::Region": REGION,
    "AWS::StackName": "decisis",
    "AWS::URLSuffix": "amazonaws.com",
}
_ARNS = {
    "AWS::DynamoDB::Table": "arn:aws:dynamodb:{region}:{account}:table/{name}",
    "AWS::Events::EventBus": "arn:aws:events:{region}:{account}:event-bus/{name}",
    "AWS::KMS::Key": "arn:aws:kms:{region}:{account}:key/{name}",
    "AWS::S3::Bucket": "arn:aws:s3:::{name}",
    "AWS::SQS::Queue": "arn:aws:sqs:{region}:{account}:{name}",
}


def shipped(name: str) -> Path:
    """The template or the console: beside the package in a wheel, at the root of a checkout."""
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "shipped" / name
    return in_wheel if in_wheel.exists() else package.parents[2] / name


class _Constructor(SafeConstructor):
    def construct_intrinsic(self, name: str, node: Node) -> dict[str, Any]:
        """Write `!Sub x` as `{"Fn::Sub": x}`."""
        if isinstance(node, SequenceNode):
            value = self.construct_sequence(node, deep=True)
        elif isinstance(node, MappingNode):
            value = self.construct_mapping(node, deep=True)
        else:
            value = node.value.split(".", 1) if name == "GetAtt" else node.value
        return {name if name == "Ref" else f"Fn::{name}": value}


_Constructor.add_multi_constructor("!", _Constructor.construct_intrinsic)


@dataclass(frozen=True)
class Template:
    document: dict[str, Any]

    @classmethod
    def load(cls) -> Self:
        yaml = YAML(typ="safe", pure=True)
        yaml.Constructor = _Constructor
        return cls(yaml.load(shipped("template.yaml")))

    def properties(self, logical_id: str) -> Any:
        return self.resolve(self.document["Resources"][logical_id].get("Properties", {}))

    def of_type(self, kind: str) -> dict[str, Any]:
        """The properties of every resource of one type, by logical id."""
        resources = self.document["Resources"]
        return {name: self.properties(name) for name in resources if resources[name]["Type"] == kind}

    def name(self, logical_id: str) -> str:
        """A resource's local name. Data folders depend on it: it must never change."""
        if self._type(logical_id) == "AWS::KMS::Key":
            return str(uuid.uuid5(uuid.NAMESPACE_URL, f"decisis:{logical_id}"))
        return f"decisis-{logical_id.lower()}"

    def arn(self, logical_id: str) -> str:
        form = _ARNS.get(self._type(logical_id), "{name}")
        return form.format(region=REGION, account=ACCOUNT, name=self.name(logical_id))

    def resolve(self, value: Any) -> Any:
        match value:
            case {"Ref": name}:
                return self._reference(name)
            case {"Fn::GetAtt": [name, attribute]}:
                return self.arn(name) if attribute == "Arn" else f"{self.name(name)}.{attribute}"
            case {"Fn::If": [condition, then, otherwise]}:
                return self.resolve(
                    then if self.resolve(self.document["Conditions"][condition]) else otherwise
                )
            case {"Fn::Not": [condition]}:
                return not self.resolve(condition)
            case {"Fn::And": conditions}:
                return all(map(self.resolve, conditions))
            case {"Fn::Equals": [left, right]}:
                return str(self.resolve(left)) == str(self.resolve(right))
            case {"Fn::Sub": [text, variables]}:
                return self._substitute(text, variables)
            case {"Fn::Sub": text}:
                return self._substitute(text, {})
            case dict():
                return {key: self.resolve(child) for key, child in value.items()}
            case list():
                return [self.resolve(child) for child in value]
        return value

    def _type(self, logical_id: str) -> str:
        return str(self.document["Resources"][logical_id]["Type"])

    def _reference(self, name: str) -> Any:
        if name in _PSEUDO_PARAMETERS:
            return _PSEUDO_PARAMETERS[name]
        if name in self.document["Parameters"]:
            return self.document["Parameters"][name]["Default"]
        if self._type(name) == "AWS::SQS::Queue":
            return f"https://sqs.{REGION}.amazonaws.com/{ACCOUNT}/{self.name(name)}"
        return self.name(name)

    def _substitute(self, text: str, variables: dict[str, Any]) -> str:
        def value_of(found: re.Match[str]) -> str:
            name = found[1]
            reference = {"Fn::GetAtt": name.split(".", 1)} if "." in name else {"Ref": name}
            return str(self.resolve(variables.get(name, reference)))

        return re.sub(r"\$\{([^}]+)\}", value_of, text)
